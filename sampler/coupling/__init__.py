"""Exact draws that need no table, by coupling from the past."""

"""Exactly uniform random tilings."""

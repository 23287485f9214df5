"""Exact counts and tables. `engine.py` is the entry point."""

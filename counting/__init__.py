"""Exact counts and tables. `engine.py` is the way in."""

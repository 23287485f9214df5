"""Puzzles: what all kinds share, and a folder for each kind. `kind.py` says what such a folder holds."""

"""Backtracking through any engine's table, from ranks to tilings and back."""

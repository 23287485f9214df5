"""Fillomino: solve, grade, generate and exchange. Private: import from `tilery`."""

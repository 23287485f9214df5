"""Jigsaw sudoku and Fillomino puzzles. Private: import from `tilery`."""

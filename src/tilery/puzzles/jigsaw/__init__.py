"""Jigsaw sudoku: solving, grading, generating and exchanging. Private: import from `tilery`."""

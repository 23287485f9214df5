"""Make Fillomino puzzles."""

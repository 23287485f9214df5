"""Make Killer sudoku."""

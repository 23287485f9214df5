"""Make jigsaw sudoku."""

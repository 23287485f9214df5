"""Books of puzzles: their keys, the puzzles of their sections, and their files."""

"""One file for each site or program whose puzzles are read and written."""

"""A search for tilings that needs no table, and the redraws of a window that are built on it."""

"""The public calls that take or give tilings and puzzles alike."""

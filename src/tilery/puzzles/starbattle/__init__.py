"""Make Star Battle puzzles, of which those with one star are also known as Queens."""

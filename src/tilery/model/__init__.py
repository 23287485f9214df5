"""Plain values: boards, rules, pieces, tilings and puzzles. Nothing here reads, writes or counts."""

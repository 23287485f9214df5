"""Text in and out: boards, pieces, tilings and puzzles as people save, type and exchange them."""

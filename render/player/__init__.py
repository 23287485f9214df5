"""A web page that plays puzzles. `page.py` packs the files beside it and the puzzles into one file."""

"""The one path from a result to a file. `output.py` describes it."""

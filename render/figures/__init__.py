"""What is drawn: tilings, puzzles, heat maps, charts and slice states, each laid out as a scene."""

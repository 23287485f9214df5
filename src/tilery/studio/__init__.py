"""The studio: a page for drawing and playing, and the local server that calls the public API for it."""

"""The studio: a page for drawing and playing, and the local server that answers it from the public API."""

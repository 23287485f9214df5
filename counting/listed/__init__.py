"""The engine that lists slice states one by one. It serves every rule."""

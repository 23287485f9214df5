"""Tilery's use of the operating system: threads, memory and files."""

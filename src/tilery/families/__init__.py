"""Families of tilings: the options that state one, and counting, sampling, listing and ranking it."""

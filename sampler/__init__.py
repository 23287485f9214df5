"""Families of tilings as arrays, and the approximate chain. Private: import from `tilery`."""

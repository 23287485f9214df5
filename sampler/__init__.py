"""Seeded draws and listings of a family's tilings."""

"""The two promises to users, checked against what the first release gave.

1. A program written for a release keeps working, with the same ranks and the same exact samples of a seed.
2. What a release stored opens whole.

These tests use only the public names and the command, so no redesign needs to edit them. The files in
`released/` were written by `record.py` under that release, and must never be recorded with a later one.
"""

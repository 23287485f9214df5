"""Boards, rules, the forward pass and stored tables. Private: import from `tilery`."""

"""The `tilery` command."""

"""The `tilery` command: one module for each subcommand."""

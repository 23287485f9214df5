"""The files of tables and checkpoints, and the cache that holds them."""

"""What Tilery asks of the machine: threads, memory and files."""

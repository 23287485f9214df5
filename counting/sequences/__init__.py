"""What follows from the recurrence of a width: its shortest form, and its number of slice states."""

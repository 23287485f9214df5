"""The public classes and functions. Import them from `tilery`."""

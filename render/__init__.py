"""Pictures and text drawings. Private: import from `tilery`."""

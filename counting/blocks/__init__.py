"""The fast path: the engine that keeps the slice states of one region size in dense blocks."""

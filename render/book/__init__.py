"""A whole book for a printer: its pages, its grids, and the order of its parts."""

"""The writers that translate a scene into PNG, SVG, PDF, TikZ or matplotlib."""

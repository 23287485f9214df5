"""Boards, pieces and tilings as text, and the parts of a puzzle's formats that do not depend on its kind."""

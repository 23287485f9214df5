"""The recurrence in plain Python. It shares nothing with the kernels, so each checks the other."""

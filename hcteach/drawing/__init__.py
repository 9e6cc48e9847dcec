"""Marks, axes and lettering; points, dendrograms, matrices and charts, each in a given box."""

"""From the bytes of a file, or pasted text, to a Dataset or a class list."""

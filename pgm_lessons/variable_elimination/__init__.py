"""Variable elimination, with its numbers."""

"""Changing a model by hand. Every change gives a new, valid model, or is refused."""

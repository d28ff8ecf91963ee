"""Lifted variable elimination on parfactor models, and the lifted junction tree."""

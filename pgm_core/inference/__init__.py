"""Exact inference: build a clique tree (`structure`), then pass messages on it (`passing`)."""

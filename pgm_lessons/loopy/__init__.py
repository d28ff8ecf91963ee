"""Loopy belief propagation, sweep by sweep."""

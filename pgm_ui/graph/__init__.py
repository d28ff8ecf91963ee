"""Graphs: built as pyvis networks, laid out here, and drawn by one component."""

"""Loopy belief propagation: sum-product's messages, on a graph that need not be a tree."""

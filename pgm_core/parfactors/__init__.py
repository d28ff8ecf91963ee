"""Parfactor models, and inference whose cost does not follow the population.

Read in this order: `atoms`, `parfactor`, the files in `operations`, `planning`, `junction_tree`.
"""

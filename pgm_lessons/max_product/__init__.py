"""The most probable assignment: max-product, and the traceback."""

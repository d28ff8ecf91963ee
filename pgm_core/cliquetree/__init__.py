"""Building clique trees, and passing messages on them."""

"""A model's network and its clique tree, as every lesson draws them."""

"""The lesson that leads from a network to a clique tree."""

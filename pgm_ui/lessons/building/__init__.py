"""The clique-tree lesson."""

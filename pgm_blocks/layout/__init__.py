"""Where a graph's nodes go."""

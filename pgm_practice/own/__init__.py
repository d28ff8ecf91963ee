"""Questions on a model that somebody brings: its part is chosen here, and `kinds` asks."""

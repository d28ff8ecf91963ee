"""What the lessons have in common: models, evidence, trees, moves and the page around a view."""

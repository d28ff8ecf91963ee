"""Your model: the editor."""

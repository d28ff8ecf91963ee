"""The parts of each lesson's page: its wording, pictures and tables."""

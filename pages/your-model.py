"""The lesson itself is in pgm_lessons/your_model."""

from pgm_ui.server import navigation

navigation.show("your-model")

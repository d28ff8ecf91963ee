"""The lesson itself is in pgm_lessons/practice."""

from pgm_ui.server import navigation

navigation.show("practice")

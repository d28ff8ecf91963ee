"""The lesson itself is in pgm_lessons/home."""

from pgm_ui.server import navigation

navigation.show("home")

"""The lesson itself is in pgm_lessons/hacp."""

from pgm_ui.server import navigation

navigation.show("hacp")

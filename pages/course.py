"""The lesson itself is in pgm_lessons/course."""

from pgm_ui.server import navigation

navigation.show("course")

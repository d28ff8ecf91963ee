"""The lesson itself is in pgm_lessons/loopy."""

from pgm_ui.server import navigation

navigation.show("loopy")

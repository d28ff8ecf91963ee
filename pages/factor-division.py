"""The lesson itself is in pgm_lessons/factor_division."""

from pgm_ui.server import navigation

navigation.show("factor-division")

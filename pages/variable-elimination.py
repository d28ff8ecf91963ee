"""The lesson itself is in pgm_lessons/variable_elimination."""

from pgm_ui.server import navigation

navigation.show("variable-elimination")

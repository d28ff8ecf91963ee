"""The lesson itself is in pgm_lessons/calibrated_tree."""

from pgm_ui.server import navigation

navigation.show("calibrated-tree")

"""The lesson itself is in pgm_lessons/clique_tree."""

from pgm_ui.server import navigation

navigation.show("clique-tree")

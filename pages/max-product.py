"""The lesson itself is in pgm_lessons/max_product."""

from pgm_ui.server import navigation

navigation.show("max-product")

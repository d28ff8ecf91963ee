"""The lesson itself is in pgm_lessons/lifted_inference."""

from pgm_ui.server import navigation

navigation.show("lifted-inference")

"""The lesson itself is in pgm_lessons/message_passing."""

from pgm_ui.server import navigation

navigation.show("message-passing")

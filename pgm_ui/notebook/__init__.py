"""PGM Lab in a notebook: `show` for a lesson, and pictures of the library's objects."""

from pgm_core.drawing import paint_with
from pgm_ui.notebook.lessons import Lesson, show
from pgm_ui.notebook.pictures import paint

__all__ = ["Lesson", "show"]

paint_with(paint)

"""Chapters: Markdown with live figures and checked questions."""

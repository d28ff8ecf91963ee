"""Homework, from a roster to a gradebook. The commands and the page /course share all of it."""

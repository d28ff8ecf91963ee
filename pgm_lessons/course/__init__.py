"""Running a course."""

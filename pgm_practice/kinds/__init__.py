"""The kinds of exercise. Each draws a question of a level, or None to be asked again."""

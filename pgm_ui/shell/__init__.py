"""Between the player and the lessons: answering its requests, and the top bar."""

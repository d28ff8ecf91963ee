"""What each lesson shows, as data: a pure function from settings to frames of blocks."""

"""What a page, a handout or a question is made of. Blocks hold values, and renderers draw them."""

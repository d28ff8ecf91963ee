"""From chapters in Markdown to a site that needs no server."""

"""The message-passing lesson."""

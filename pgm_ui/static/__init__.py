"""The player without a server: its frames are recorded beforehand, and host.js plays them."""

"""Sum-product and belief update, side by side on one tree and one schedule."""

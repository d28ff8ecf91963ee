"""Whatever needs Streamlit: the navigation, the player's adapter, and the process's settings."""

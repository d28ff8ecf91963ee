"""The factor-division lesson."""

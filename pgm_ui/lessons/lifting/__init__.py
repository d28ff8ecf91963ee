"""The HACP lesson."""

"""Question banks, in the formats that learning platforms import."""

"""Messages on a clique tree, their schedules, and calibration."""

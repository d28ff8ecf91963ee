"""Measurements of speed and memory. Run one as `python -m benchmarks.inference`."""

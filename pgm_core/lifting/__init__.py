"""Lifted compression: ACP, ε-ACP and HACP, their error bounds, and lifted queries."""

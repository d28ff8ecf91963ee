"""Lifted compression: ACP, the hierarchy of HACP, and its error bounds."""

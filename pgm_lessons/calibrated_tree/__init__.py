"""The lesson on what a calibrated tree holds."""

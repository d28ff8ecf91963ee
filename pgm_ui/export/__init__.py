"""Downloads: graphs, charts and tables as files, and a calibration run as a handout."""

"""Charts, graphs and bars as SVG."""

"""Blocks as HTML, SVG, LaTeX and CSV: one renderer for each block and output. No Streamlit."""

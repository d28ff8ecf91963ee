"""Blocks as LaTeX that pdflatex compiles."""

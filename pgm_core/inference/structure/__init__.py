"""Elimination orders, triangulation and clique trees. No table is computed here."""

"""Triominos: triangular tiles with a number at each corner."""

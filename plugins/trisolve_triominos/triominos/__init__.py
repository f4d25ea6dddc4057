"""The game `triominos`."""

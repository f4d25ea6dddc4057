"""The game `my-first-triominos`."""

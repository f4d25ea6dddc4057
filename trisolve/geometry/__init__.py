"""The triangular grid, and the shapes and boards on it."""

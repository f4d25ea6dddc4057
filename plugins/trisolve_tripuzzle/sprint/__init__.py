"""The game `grid-sprint`."""

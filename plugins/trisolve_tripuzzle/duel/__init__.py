"""The game `prism-duel`."""

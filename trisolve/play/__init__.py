"""The turn loop, the bots, records and saved games, and the terminal."""

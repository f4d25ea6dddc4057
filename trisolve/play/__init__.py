"""The turn loop, bots, records and saved games."""

"""`Puzzle`, and the public functions that solve, generate and render it."""

"""Puzzles of clues: a base kind, with the file, the drawing and the check that it supplies."""

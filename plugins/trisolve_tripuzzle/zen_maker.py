"""Candidate Zen Mosaic puzzles."""

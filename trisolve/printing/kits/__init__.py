"""Boards and pieces to cut out."""

"""Polyiamond tiling."""

"""The puzzle kind `tiling`."""

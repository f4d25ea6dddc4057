"""The puzzle kind `zen`: Zen Mosaic."""

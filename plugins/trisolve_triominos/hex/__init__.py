"""The puzzle kind `hex`: Hex Completion."""

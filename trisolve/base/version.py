"""The version numbers that files and plugins depend on."""

RELEASE = "0.1.0"
FORMAT = 1  # of the puzzle file
INTERFACE = 1  # of `trisolve.plugin`

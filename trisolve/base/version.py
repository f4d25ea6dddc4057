"""The version numbers that files and plugins depend on."""

RELEASE = "0.2.0"
FORMAT = 1  # of the puzzle file
INTERFACE = 2  # of `trisolve.plugin`

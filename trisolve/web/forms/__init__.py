"""Each form of problem as data for the script. Each has a module here with a subclass of `Export`."""

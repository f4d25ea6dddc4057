"""The one place where files are read and written."""

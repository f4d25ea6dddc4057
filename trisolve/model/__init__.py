"""Plain data, and the classes that a plugin implements."""

"""Finding plugins, and validating what they return."""

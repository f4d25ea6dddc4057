"""Challenge cards to cut out, each with its answer on the back."""

"""Tools for plugin authors: the conformance suite and the scaffold."""

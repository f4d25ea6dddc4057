"""The playable page, and sites of such pages."""

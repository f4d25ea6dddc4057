"""The wrap-around cover of a paperback."""

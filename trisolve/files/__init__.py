"""Reading TOML, JSON and catalogues as people save them, and writing files whole or not at all."""

"""The screen of `trisolve play`. This is the only package that knows Textual."""

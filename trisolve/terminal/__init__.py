"""The screen of `trisolve play`. This is the only folder that knows Textual."""

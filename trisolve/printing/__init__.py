"""Things to print: books, their covers, and kits."""

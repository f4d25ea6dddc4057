"""Books of puzzles.

book    what the user asks for: chapters and settings, from arguments or from a book file
entry   one of its puzzles, with everything that is printed about it
part    a chapter, once its entries are in hand
row     a strip of a page that is never split; rows are poured into pages
"""

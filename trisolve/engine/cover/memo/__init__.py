"""Counting without listing: ways to reach the same position are added up, and carried on together.

usage      how much of the stock a position has spent, in the low bits of an `int`
orders     which way to cross the board
sweep      the count itself, cell by cell
burnside   the counts of all solutions and of the distinct ones, from a sweep for each symmetry
"""

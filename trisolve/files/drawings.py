"""Slips in a typed drawing that still read as a board, though not the one that was meant."""

import re
from textwrap import dedent
from typing import NamedTuple

# After a space or at the start of a row: `# ` and a letter, or a word in which three letters running differ.
_NOTE = re.compile(r"(?<![^ ])(?:#+ +[A-Za-z]|#*[A-Za-z]*?([A-Za-z])(?!\1)([a-z])(?!\2)[a-z])[^.]*\.?$")
_SPACED = re.compile(r" *\S(?: \S)*")
_LONGEST_ROW = 200  # a note is short, and the pattern is slow on a very long row


class Repair(NamedTuple):
    """A drawing without its slips, and what the first of them is."""

    drawing: str
    cause: str


def repairs(drawing: str) -> list[Repair]:
    """The other boards that a drawing may stand for. Most drawings have none."""
    rows, causes = [row.rstrip() for row in drawing.strip("\n").split("\n")], []
    if max(map(len, rows)) > _LONGEST_ROW:
        return []
    if noted := [number for number, row in enumerate(rows, 1) if _NOTE.search(row)]:
        causes.append(f"row {noted[0]} of the drawing has a note, which is read as cells; take it out")
        rows = [_NOTE.sub("", row).rstrip() for row in rows]
    rows = dedent("\n".join(rows)).strip("\n").split("\n")
    if "" in rows:
        causes.append("the drawing has a blank row, which splits the board; take it out")
        rows = [row for row in rows if row]
    versions = [rows]
    if all(map(_SPACED.fullmatch, rows)) and any(" " in row.strip() for row in rows):
        causes.append("the drawing has spaces between its cells, which are read as gaps; take them out")
        indents = [len(row) - len(row.lstrip()) for row in rows]
        versions = [
            [
                " " * (indent // scale) + row.replace(" ", "")
                for indent, row in zip(indents, rows, strict=True)
            ]
            for scale in (2, 1)
        ]
    return [Repair("\n".join(version), causes[0]) for version in versions] if causes else []

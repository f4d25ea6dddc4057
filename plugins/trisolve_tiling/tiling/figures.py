"""Outlines that look like something. `^` is a cell that points up, and `v` one that points down."""

from functools import cache

from trisolve.plugin import Shape, shape_of

_DRAWINGS = {
    "heart": """
 ^v^ ^v^
 v^v^v^v
  v^v^v
   v^v
    v
""",
    "big heart": """
 ^v^   ^v^
^v^v^ ^v^v^
v^v^v^v^v^v
 v^v^v^v^v
  v^v^v^v
   v^v^v
    v^v
     v
""",
    "gem": """
 ^v^v^v^
 v^v^v^v
  v^v^v
   v^v
    v
""",
    "big gem": """
^v^v^v^v^
v^v^v^v^v
 v^v^v^v
  v^v^v
   v^v
    v
""",
    "fir": """
    ^
   ^v^
  ^v^v^
   ^v^
  ^v^v^
 ^v^v^v^
""",
    "tall fir": """
     ^
    ^v^
   ^v^v^
  ^v^v^v^
   ^v^v^
  ^v^v^v^
 ^v^v^v^v^
""",
    "fish": """
      ^v^v^
v^v^ ^v^v^v^
 v^v^v^v^v^v^
 ^v^v^v^v^v^v
^v^v v^v^v^v
      v^v^v
""",
    "little fish": """
v^   ^v^v^
 v^v^v^v^v^
 ^v^v^v^v^v
^v   v^v^v
""",
    "boat": """
     ^
    ^v^
   ^v^v^
  ^v^v^v^
v^v^v^v^v^v
 v^v^v^v^v
""",
    "crown": """
^   ^   ^
v^ ^v^ ^v
 v^v^v^v
 ^v^v^v^
""",
    "cat": """
 ^     ^
^v^   ^v^
v^v^v^v^v
^v^v^v^v^
v^v^v^v^v
 v^v^v^v
""",
    "fox": """
 ^     ^
^v^v^v^v^
v^v^v^v^v
 v^v^v^v
  v^v^v
   v^v
""",
    "butterfly": """
 ^v^   ^v^
^v^v^ ^v^v^
v^v^v^v^v^v
  ^v^v^v^
  v^v v^v
""",
    "star": """
     ^
    ^v^
v^v^v^v^v^v
 v^v^v^v^v
 ^v^v^v^v^
^v^v^v^v^v^
    v^v
     v
""",
    "hourglass": """
v^v^v^v
 v^v^v
  v^v
  ^v^
 ^v^v^
^v^v^v^
""",
    "mountains": """
    ^
   ^v^   ^
  ^v^v^ ^v^
 ^v^v^v^v^v^
^v^v^v^v^v^v^
""",
    "mushroom": """
  ^v^v^
 ^v^v^v^
^v^v^v^v^
   ^v^
  ^v^v^
""",
    "tulip": """
 ^ ^ ^
^v^v^v^
v^v^v^v
 v^v^v
  v^v
""",
    "vase": """
 v^v^v
 ^v^v^
^v^v^v^
v^v^v^v
 v^v^v
""",
    "arrow": """
v^v^v^v^
 v^v^v^v^
 ^v^v^v^v
^v^v^v^v
""",
}


@cache
def figures() -> tuple[Shape, ...]:
    return tuple(_read(drawing) for drawing in _DRAWINGS.values())


def _read(drawing: str) -> Shape:
    lines = enumerate(drawing.split("\n"))
    cells = {(row, col): mark for row, line in lines for col, mark in enumerate(line) if mark != " "}
    (shift,) = {(row + col + (mark == "v")) % 2 for (row, col), mark in cells.items()}
    return shape_of([(row, col + shift) for row, col in cells])

"""Typed access to a TOML table, with errors that name the file and the line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from trisolve.base.errors import BadInput, nearest, one_of, quoted, unknown
from trisolve.base.limits import MAX_CELLS, MAX_PIECES
from trisolve.base.values import as_flag, as_text, as_whole
from trisolve.files.drawings import repairs
from trisolve.files.reading import FilePath, parse_toml, read_text, tidy
from trisolve.geometry.boards import BLOCKED, EMPTY, BadDrawing, is_preset, preset, read_drawing
from trisolve.geometry.grid import Cell, parts, shape_of
from trisolve.geometry.shapes import Piece


class Located(BadInput):
    """Bad input whose message already names the file."""


class Table:
    """The keys of a file, in any letter case. A key without a default is required.

    The table remembers what was asked for, so that `finish` can refuse all the rest.
    """

    def __init__(self, values: Mapping[str, Any], source: str, text: str = "", start: int = 0) -> None:
        self.source = source
        self._text = text
        self._start = start
        self._asked: dict[str, None] = {}
        self._children: list[Table] = []
        self._drawings: dict[str, str] = {}
        self._values: dict[str, Any] = {}
        self._spellings: dict[str, str] = {}
        for spelling, value in values.items():
            key = spelling.strip().lower()
            if key in self._values:
                raise self.error(spelling, f"the key {quoted(key)} is given twice")
            self._values[key], self._spellings[key] = value, spelling.strip()

    @classmethod
    def parse(cls, text: str, source: str) -> "Table":
        text = tidy(text)
        return cls(parse_toml(text, source), source, text)

    def has(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._values

    def value(self, key: str, default: Any = None) -> Any:
        """The value as TOML gives it."""
        if self.has(key):
            return self._values[key]
        if default is not None:
            return default
        if typo := nearest(key, (other for other in self._values if other not in self._asked)):
            raise self.error(typo, f"unknown key {quoted(typo)}; did you mean {key!r}?")
        raise self.error("", f"the key {key!r} is missing")

    def text(self, key: str, default: str | None = None) -> str:
        with self.about(key):
            return as_text(key, self.value(key, default))

    def whole(
        self, key: str, default: int | None = None, low: int | None = 0, high: int | None = None
    ) -> int:
        with self.about(key):
            return as_whole(key, self.value(key, default), low, high)

    def flag(self, key: str, default: bool | None = None) -> bool:
        with self.about(key):
            return as_flag(key, self.value(key, default))

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        with self.about(key):
            return one_of(key, self.text(key, default), choices)

    def values(self, key: str, default: Sequence[Any] | None = None, limit: int = MAX_PIECES) -> list[Any]:
        """A list. A value that stands alone is a list of one."""
        found = self.value(key, default)
        items = list(found) if isinstance(found, list | tuple) else [found]
        if len(items) > limit:
            raise self.error(key, f"{key} has {len(items):,} entries, and the limit is {limit:,}")
        return items

    def texts(self, key: str, default: Sequence[str] | None = None, limit: int = MAX_PIECES) -> list[str]:
        with self.about(key):
            return [
                as_text(f"each entry of {key}", item).strip() for item in self.values(key, default, limit)
            ]

    def wholes(self, key: str, default: Sequence[int] | None = None, limit: int = MAX_PIECES) -> list[int]:
        with self.about(key):
            return [as_whole(f"each entry of {key}", item) for item in self.values(key, default, limit)]

    def rows(self, key: str, width: int, limit: int = 2 * MAX_CELLS) -> list[tuple[int, ...]]:
        """A list of lists of `width` whole numbers, such as `[[0, 2, 5], [1, 1, 3]]`."""
        rows = self.values(key, None, limit)
        with self.about(key):
            if odd := [row for row in rows if not isinstance(row, list) or len(row) != width]:
                raise BadInput(f"each entry of {key} must be a list of {width} numbers, not {quoted(odd[0])}")
            return [tuple(as_whole(f"each number in {key}", item) for item in row) for row in rows]

    def board(self, key: str = "board", symbols: str = EMPTY + BLOCKED) -> dict[Cell, str]:
        """A preset, or a drawing made of `symbols` whose first cell points as the key `first` says."""
        text = self.text(key)
        first_up = self.choice("first", ("up", "down"), "up") == "up"
        with self.about(key):
            if is_preset(text):
                if not first_up:
                    raise self.error("first", 'first = "down" goes with a drawing, not with a preset')
                return preset(text)
            _, _, rest = self._text[self._find(key) or len(self._text) :].partition("=")
            opening = re.match(r"""[ \t]*(?:\"\"\"|''')(\n?)""", rest)
            below = bool(opening and opening[1])
            first_row, *rows = text.split("\n")
            indents = [len(row) - len(row.lstrip()) for row in (first_row, *rows) if row.strip()]
            if opening and not below and first_row.strip() and indents[0] < min(indents[1:], default=0):
                raise BadInput("the drawing's indentation is uneven; start it on the line below the quotes")
            self._drawings[key] = text
            try:
                return read_drawing(text, symbols, first_up)
            except BadDrawing as fault:
                raise self.error(key, str(fault), fault.row + below if opening else 0) from None

    def shapes(self) -> list[Piece]:
        """The user's own pieces, from the tables `[shapes.NAME]`."""
        pieces = []
        shapes = self.table("shapes")
        if len(shapes.names()) > MAX_PIECES:
            raise self.error("shapes", f"there are more shapes than the limit of {MAX_PIECES}")
        for name in shapes.names():
            table = shapes.table(name.lower())
            cells = table.board("drawing", EMPTY + BLOCKED + "x")
            if not name or not name.isprintable():
                raise table.error("", f"{quoted(name)} cannot be the name of a shape")
            if (count := len(parts(cells))) > 1:
                cause = f"the shape {quoted(name)} is in {count} parts; its cells must join by edges"
                raise table.error("drawing", cause)
            if len(set(cells.values())) > 1:
                raise table.error("drawing", f"draw the shape {quoted(name)} with dots and spaces alone")
            pieces.append(Piece(name, shape_of(cells)))
        return pieces

    def table(self, key: str) -> "Table":
        """The table `[key]`, which is empty if the file has none."""
        return self._child(key, self.value(key, {}), self._find(key) or self._start)

    def tables(self, key: str, limit: int = MAX_PIECES) -> list["Table"]:
        """The tables `[[key]]`."""
        children, start = [], self._start
        for values in self.values(key, (), limit):
            start = self._find(key, start) or start
            children.append(self._child(key, values, start))
        return children

    def names(self) -> list[str]:
        """All the keys, as the user spelt them."""
        return list(self._spellings.values())

    def left_out(self) -> list[str]:
        """The keys that were asked for and aren't there."""
        return [key for key in self._asked if key not in self._values]

    def unasked(self) -> list[str]:
        return [key for key in self._values if key not in self._asked]

    def finish(self) -> None:
        """Refuse any key that nobody asked for."""
        for key in self.unasked():
            raise self.error(key, str(unknown("key", self._spellings[key], self._asked)))
        for child in self._children:
            child.finish()

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Give any `BadInput` raised inside the file's name and this key's line."""
        try:
            yield
        except Located:
            raise
        except BadInput as fault:
            raise self.error(key, str(fault)) from None

    def error(self, key: str, message: str, lines_down: int = 0) -> BadInput:
        at = self._find(key) or self._start
        line = self._text.count("\n", 0, at) + 1 + lines_down
        return Located(f"{self.source}{f', line {line}' if at else ''}: {message}")

    def _child(self, key: str, values: object, start: int) -> "Table":
        if not isinstance(values, Mapping):
            raise self.error(key, f"{quoted(key)} must be a table, not {quoted(values)}")
        self._children.append(Table(values, self.source, self._text, start))
        return self._children[-1]

    def _find(self, key: str, start: int | None = None) -> int | None:
        """Where the key's name ends in the text. The TOML parser keeps no positions."""
        if not key or len(key) > 200:
            return None
        lead = r"""^[ \t]*+(?:\[\[?[ \t]*+(?:[\w-]++\.)?)?["']?"""
        pattern = re.compile(
            rf"""{lead}{re.escape(key)}(?=["']?[ \t]*[=.\]])""", re.IGNORECASE | re.MULTILINE
        )
        match = pattern.search(self._text, self._start if start is None else start)
        return match.end() if match else None


def repaired(table: Table) -> Iterator[tuple[Table, BadInput]]:
    """A table that has been read, with the slips taken out of a drawing, and the error that names them."""
    for key, drawing in table._drawings.items():
        for repair in repairs(drawing):
            yield Table(table._values | {key: repair.drawing}, table.source), table.error(key, repair.cause)


def read_table(path: FilePath) -> Table:
    return Table.parse(read_text(path), str(path))

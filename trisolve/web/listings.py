"""What a site is made of, and where each puzzle's files go in its folder."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.model.moves import Moves

INDEX = "index.html"


class Listing(NamedTuple):
    """A puzzle under the name that the site gives it. `moves` is its answer, if that is known already."""

    puzzle: Puzzle
    name: str
    level: str | None
    moves: Moves = ()


class Section(NamedTuple):
    """A chapter of a site."""

    title: str
    listings: Sequence[Listing]


class Address(NamedTuple):
    """Where a puzzle's files are, by its lasting name, and its day in a daily series."""

    name: str
    day: date | None

    @property
    def page(self) -> str:
        return f"{self.name}.html"

    @property
    def printable(self) -> str:
        return f"print/{self.name}.svg"

    @property
    def thumbnail(self) -> str:
        return f"thumbnails/{self.name}.svg"

    @property
    def answer(self) -> str:
        return f"answers/{self.name}.svg"

    @property
    def dated(self) -> str:
        """The attribute by which the script hides an element until the day."""
        return f' data-date="{self.day.isoformat()}"' if self.day else ""

"""One puzzle as a page that needs no server and no network."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from string import Template
from typing import Any, NamedTuple

from trisolve.api.puzzle import Puzzle
from trisolve.base.deadline import OnProgress
from trisolve.base.errors import BadInput
from trisolve.loader.validate import rules_of
from trisolve.model.problems import form_of
from trisolve.web.answers import Worked, work_out
from trisolve.web.bundle import asset
from trisolve.web.controls import controls
from trisolve.web.document import document, level_badge, text
from trisolve.web.export import page_data

MAX_BYTES = 250_000
_SPARE = 200  # bytes that a site adds to a page
_LONGEST_TITLE = 300
_STYLES = ("page.css", "controls.css", "panels.css", "wide.css", "art.css", "board.css")


class Surround(NamedTuple):
    """What stands round a puzzle. `links` and `onward`, which shows once it is solved, are markup."""

    title: str
    level: str | None
    links: str = ""
    onward: str = ""


def playable_page(
    puzzle: Puzzle, *, time_limit: float | None = None, progress: OnProgress | None = None
) -> str:
    """The page's HTML, in the current language. Raises `Unsolvable` or `GaveUp` if no answer is found."""
    surround = Surround(puzzle.title.strip() or puzzle.kind.title, puzzle.level)
    return page_html(puzzle, work_out(puzzle, (), time_limit, progress), surround)


def page_html(puzzle: Puzzle, worked: Worked, surround: Surround) -> str:
    """A page of at most `MAX_BYTES`. Raises `BadInput` if the puzzle does not fit even without its steps."""
    title = surround.title if len(surround.title) <= _LONGEST_TITLE else surround.title[:_LONGEST_TITLE] + "…"
    subtitle = level_badge(surround.level) if surround.level else ""
    if title != puzzle.kind.title:
        subtitle += text(puzzle.kind.title)
    blanks = controls(form_of(puzzle.problem).pieces) | {
        "title": text(title),
        "subtitle": subtitle,
        "rules": text(rules_of(puzzle.kind, puzzle.data, on_paper=False)),
        "links": surround.links,
        "onward": surround.onward,
    }
    for data in _encodings(page_data(puzzle, worked)):
        body = Template(asset("page.html")).substitute(blanks, data=data)
        page = document(title, body, _STYLES, "main.js", "playing")
        if len(page.encode()) <= MAX_BYTES - _SPARE:
            return page
    raise BadInput(f"{puzzle.source}: the puzzle is too large for a page of {MAX_BYTES // 1000} KB")


def _encodings(data: dict[str, Any]) -> Iterator[str]:
    """The data as it is, then packed, then packed with ever fewer of its steps. The answer finishes those."""
    # With no "<" left, nothing in the data can end its script element.
    yield _json(data).replace("<", r"\u003c")
    steps = data["steps"]
    while True:
        packed = gzip.compress(_json(data | {"steps": steps}).encode(), mtime=0)
        yield _json(b64encode(packed).decode())
        if not steps:
            return
        steps = steps[: len(steps) // 2]


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))

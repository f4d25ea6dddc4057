"""The public functions that check a record and draw its positions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from trisolve.base.errors import BadInput, one_of
from trisolve.base.values import as_whole
from trisolve.draw.page import Heading, puzzle_page
from trisolve.draw.sheet import THEMES
from trisolve.draw.svg import to_svg
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_file
from trisolve.model.games import Event
from trisolve.play.describe import describe_event
from trisolve.play.pictures import position_scene
from trisolve.play.reading import load_records, read_record
from trisolve.play.records import Record
from trisolve.play.referee import Illegal, follow
from trisolve.play.session import Session

RecordLike = Record | Mapping[str, Any] | FilePath


@dataclass(frozen=True)
class Replay:
    """What the rules make of a record, up to its first fault.

    `mistake` is the first illegal event, from 1. It is None if only the final scores or winners are wrong.
    """

    legal: bool
    over: bool
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    events: Sequence[Event]
    reason: str = ""
    mistake: int | None = None

    def to_json(self) -> dict[str, Any]:
        if not self.legal:
            return {"legal": False, "mistake": self.mistake, "reason": self.reason}
        return {"legal": True, "over": self.over, "scores": list(self.scores), "winners": list(self.winners)}


def replay(record: RecordLike) -> Replay:
    """Check a record against the rules. Raises `BadInput` if it is too damaged to follow."""
    record = _as_record(record)
    session, reason, mistake = Session(record), "", None
    try:
        for _ in follow(record, session):
            pass
    except Illegal as fault:
        reason, mistake = str(fault), fault.event
    end = session.record()
    return Replay(not reason, session.state.over, end.scores, end.winners, end.events, reason, mistake)


def render_position(
    record: RecordLike,
    out: FilePath | None = None,
    *,
    after: int | None = None,
    theme: str = "colour",
    paper: str = "a4",
    force: bool = False,
) -> str:
    """Draw the position after this many events, or the last. Returns the SVG, and saves it as `out`."""
    session = session_after(_as_record(record), after)
    scores = ", ".join(
        f"player {seat} ({name}) {score:,}"
        for seat, (name, score) in enumerate(zip(session.players, session.state.scores, strict=True))
    )
    last = (
        f"After event {len(session.events):,}, {describe_event(session.events[-1])}. "
        if session.events
        else ""
    )
    heading = Heading(session.game.title, text=f"{last}Scores: {scores}.", footer=session.game.title)
    theme = one_of("theme", theme, THEMES)
    svg = to_svg(puzzle_page(heading, position_scene(session), paper, theme))
    if out is not None:
        if Path(out).suffix.lower() != ".svg":
            raise BadInput(f"{out}: a position is drawn as SVG, so the name must end in .svg")
        save_file(out, svg, force)
    return svg


def session_after(record: Record, after: int | None) -> Session:
    count = len(record.events) if after is None else as_whole("after", after, 0)
    if count > len(record.events):
        raise BadInput(f"there is no position after event {count:,}; the record has {len(record.events):,}")
    session = Session(record)
    for _ in islice(follow(record, session), count):
        pass
    return session


def _as_record(record: RecordLike) -> Record:
    if isinstance(record, Record):
        return record
    if isinstance(record, Mapping):
        return read_record(record)
    found, *others = load_records(record)
    if others:
        raise BadInput(f"{record}: it holds several records; pass one of those that load_records() gives")
    return found

"""Events and results in words."""

from collections.abc import Mapping, Sequence

from trisolve.base.text import listed
from trisolve.geometry.grid import cell_name
from trisolve.model.games import Action, Event


def describe_action(event: Event | Action) -> str:
    """`place 1-2-0 on [0, 1]`."""
    cells = f"on {' '.join(map(cell_name, event.cells[:12]))}" if event.cells else ""
    return " ".join(filter(None, (event.do[:40], event.piece[:40], cells)))


def reasons(score: Mapping[str, int]) -> list[str]:
    """`corners +7` and `bridge +40`."""
    return [f"{why} {points:+,}" for why, points in score.items() if points]


def describe_points(score: Mapping[str, int]) -> str:
    """` for +47 (corners +7, bridge +40)`, or nothing."""
    total, why = sum(score.values()), reasons(score)
    if len(why) > 1:
        return f" for {total:+,} ({', '.join(why)})"
    return f" for {total:+,}" if why else ""


def describe_event(event: Event) -> str:
    """`player 0: place 1-2-0 on [0, 1] (corners +3)`."""
    who = "" if event.player is None else f"player {event.player}: "
    pieces = " / ".join(", ".join(group[:30]) for group in (*event.hands, event.pieces) if group)
    why = ", ".join(reasons(event.score))
    return f"{who}{describe_action(event)}{f' {pieces}' if pieces else ''}{f' ({why})' if why else ''}"


def result(winners: Sequence[str]) -> str:
    if not winners:
        return "nobody wins"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"

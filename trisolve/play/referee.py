"""Following a record by the rules. Its events supply the luck, so no seed is run again."""

from collections.abc import Iterable, Iterator, Sequence

from trisolve.base.errors import BadInput, TrisolveError, nearest, quoted, unknown
from trisolve.loader.registry import blame, fault_of
from trisolve.model.games import Action, Dealer, Event, scored
from trisolve.play.describe import describe_action, describe_event
from trisolve.play.names import spells
from trisolve.play.records import PERSON, Record
from trisolve.play.session import TIME_UP, Session


class Illegal(TrisolveError):
    """A record breaks the rules. `event` counts from 1, and is None when only the result is wrong."""

    exit_code = 1

    def __init__(self, message: str, event: int | None = None) -> None:
        super().__init__(message)
        self.event = event


def follow(record: Record, session: Session) -> Iterator[Event]:
    """Bring a new session through the record, pausing after each event. Raises `Illegal`."""
    referee = _Referee(record.events, session)
    with blame(record.game):
        yield from referee.checked(session.state.begin(referee))
        while len(session.events) < len(record.events):
            before = len(session.events)
            yield from referee.checked(session.state.apply(referee.action(), referee))
            if len(session.events) == before:
                raise fault_of(record.game, "apply() must yield an event for every action")
    found = session.record()
    if found.scores != record.scores:
        raise Illegal(
            f"the scores are given as {list(record.scores)}, but the events make {list(found.scores)}"
        )
    if found.winners != record.winners:
        truth = (
            f"by the rules they are {list(found.winners)}" if session.state.over else "the game is not over"
        )
        raise Illegal(f"the winners are given as {list(record.winners)}, but {truth}")


def resumed(record: Record) -> Session:
    session = Session(record)
    for _ in follow(record, session):
        pass
    return session


class _Referee(Dealer):
    """A dealer who hands out the pieces that the record's next event shows."""

    def __init__(self, events: Sequence[Event], session: Session) -> None:
        self.events, self.session = list(events), session
        self.numbers = list(range(1, len(events) + 1))  # each event's place in the record
        self.taken = 0  # of the next event's pieces
        self.words = dict.fromkeys(session.game.words)  # and any others that the game is seen to use

    @property
    def claimed(self) -> Event:
        done = len(self.session.events)
        if done == len(self.events):
            raise Illegal(f"event {done + 1} is missing: the record stops in the middle of a move", done + 1)
        return self.events[done]

    def take(self, pool: list[str], count: int = 1) -> list[str]:
        count = min(count, len(pool))
        names = _shown(self.claimed)[self.taken : self.taken + count] if count else []
        self.taken += count
        if count and not any(names) and self.claimed.do in ("deal", "start", "stand", "draw"):
            self._need({"deal": "hands", "stand": "pieces"}.get(self.claimed.do, "piece"))
        if len(names) < count:
            raise self._foul("the rules deal pieces here, and it shows too few")
        pieces = []
        for name in names:
            if (piece := _taken(pool, name)) is None:
                raise self._foul(f"{quoted(name)} is not there to be dealt")
            pieces.append(piece)
        return pieces

    def action(self) -> Action:
        """The legal action that the next event claims."""
        event, session = self.claimed, self.session
        if session.state.over:
            raise self._foul("the game was already over")
        actions = session.actions()
        self.words |= dict.fromkeys(legal.do for legal in actions)
        if like := next((legal for legal in actions if legal.do == event.do), None):
            self._need("player")
        if event.player != session.state.player:
            raise self._foul(f"it is player {session.state.player}'s turn")
        wanted = Action(event.do, event.piece, event.cells)
        if wanted == TIME_UP and session.game.seconds and session.players[event.player] == PERSON:
            return TIME_UP
        near = [legal for legal in actions if legal.cells == event.cells and legal.do == event.do]
        if wanted in near:
            return wanted
        for legal in near:
            if not legal.piece or spells(event.piece, legal.piece):  # a draw names no piece until it is made
                return legal
        self._need(*(key for key in ("piece", "cells") if like and getattr(like, key)))
        raise self._foul(session.objection(wanted))

    def checked(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in scored(self.session.state, events):
            self.words[event.do] = None
            if event.do == "settle":
                self._bring_forward(event.player)
            if not _tells_of(self.claimed, event):
                raise self._foul(f"the rules call for {describe_event(event)}")
            if event.points != self.claimed.points:
                parts = ", ".join(f"{why} {points:,}" for why, points in event.score.items() if points)
                truth = f"it scores {event.points:,}{f' ({parts})' if parts else ''}"
                raise self._foul(f"{truth}, not {self.claimed.points:,}")
            self.session.events.append(event)
            self.taken = 0
            yield event

    def _bring_forward(self, player: int | None) -> None:
        """The players may settle in any order."""
        done = place = len(self.session.events)
        while place < len(self.events) and self.events[place].do == "settle":
            if self.events[place].player == player:
                self.events.insert(done, self.events.pop(place))
                self.numbers.insert(done, self.numbers.pop(place))
                return
            place += 1

    def _need(self, *keys: str) -> None:
        """An event that lacks a key is damaged, and says nothing about the play."""
        for key in keys:
            if getattr(self.claimed, key) in (None, "", ()):
                number = self.numbers[len(self.session.events)]
                raise BadInput(f"event {number}: the key {key!r} is missing or empty")

    def _foul(self, reason: str) -> Illegal | BadInput:
        event, number = self.claimed, self.numbers[len(self.session.events)]
        # If a game doesn't list its words, a strange one may be its own, unless it looks like a slip.
        if event.do not in self.words and (self.session.game.words or nearest(event.do, self.words)):
            return BadInput(f"event {number}: {unknown('action', event.do, self.words)}")
        who = "" if event.player is None else f"player {event.player}: "
        return Illegal(f"event {number} ({who}{describe_action(event)}) is illegal: {reason}", number)


def _shown(event: Event) -> list[str]:
    return [piece for hand in event.hands for piece in hand] or list(event.pieces) or [event.piece]


def _taken(pieces: list[str], name: str) -> str | None:
    """Take out the piece that is so named, if it is there."""
    piece = name if name in pieces else next((p for p in pieces if spells(name, p, any_corner=True)), None)
    if piece is not None:
        pieces.remove(piece)
    return piece


def _tells_of(claimed: Event, event: Event) -> bool:
    """Whether the record's event is this one. A hand may be in any order, and its tiles at any turn."""
    typed, groups = (*claimed.hands, claimed.pieces), [list(group) for group in (*event.hands, event.pieces)]
    return (
        (claimed.do, claimed.player, claimed.cells) == (event.do, event.player, event.cells)
        and spells(claimed.piece, event.piece, any_corner=not event.cells)
        and list(map(len, typed)) == list(map(len, groups))
        and all(_taken(left, name) for names, left in zip(typed, groups, strict=True) for name in names)
    )

"""Following a record by the rules. Its events supply the luck, so no seed is run again."""

import re
from collections.abc import Iterable, Iterator, Sequence

from trisolve.errors import BadInput, TrisolveError, nearest, quoted, unknown
from trisolve.games import Action, Dealer, Event, scored
from trisolve.play.records import PERSON, Record
from trisolve.play.session import TIME_UP, Session
from trisolve.play.telling import deed, told
from trisolve.registry import blame, fault_of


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
        self.events, self.session = events, session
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
        if len(names) < count:
            raise self._foul("the rules deal pieces here, and it shows too few")
        pieces = []
        for name in names:
            spellings = [name] if name in pool else [piece for piece in pool if _plain(piece) == _plain(name)]
            if not spellings:
                raise self._foul(f"{quoted(name)} is not there to be dealt")
            pool.remove(spellings[0])
            pieces.append(spellings[0])
        return pieces

    def action(self) -> Action:
        """The legal action that the next event claims."""
        event, session = self.claimed, self.session
        if session.state.over:
            raise self._foul("the game was already over")
        actions = session.actions()
        self.words |= dict.fromkeys(legal.do for legal in actions)
        if event.player != session.state.player:
            raise self._foul(f"it is player {session.state.player}'s turn")
        wanted = Action(event.do, event.piece, event.cells)
        if wanted == TIME_UP and session.game.seconds and session.players[event.player] == PERSON:
            return TIME_UP
        near = [legal for legal in actions if legal.cells == event.cells and legal.do == event.do]
        if wanted in near:
            return wanted
        for legal in near:
            if _plain(legal.piece) in ("", _plain(event.piece)):  # a draw names no piece until it is made
                return legal
        raise self._foul(session.objection(wanted))

    def checked(self, events: Iterable[Event]) -> Iterator[Event]:
        for event in scored(self.session.state, events):
            self.words[event.do] = None
            if _facts(event) != _facts(self.claimed):
                raise self._foul(f"the rules call for {told(event)}")
            if event.points != self.claimed.points:
                parts = ", ".join(f"{why} {points:,}" for why, points in event.score.items() if points)
                truth = f"it scores {event.points:,}{f' ({parts})' if parts else ''}"
                raise self._foul(f"{truth}, not {self.claimed.points:,}")
            self.session.events.append(event)
            self.taken = 0
            yield event

    def _foul(self, reason: str) -> Illegal | BadInput:
        number, event = len(self.session.events) + 1, self.claimed
        # If a game doesn't list its words, a strange one may be its own, unless it looks like a slip.
        if event.do not in self.words and (self.session.game.words or nearest(event.do, self.words)):
            return BadInput(f"event {number}: {unknown('action', event.do, self.words)}")
        who = "" if event.player is None else f"player {event.player}: "
        return Illegal(f"event {number} ({who}{deed(event)}) is illegal: {reason}", number)


def _shown(event: Event) -> list[str]:
    return [piece for hand in event.hands for piece in hand] or list(event.pieces) or [event.piece]


def _plain(piece: str) -> str:
    """A name in any letter case, and with any separators: `1 2 3` is `1-2-3`."""
    return re.sub(r"[\s,-]+", "", piece).casefold()


def _facts(event: Event) -> tuple[object, ...]:
    groups = [list(map(_plain, group)) for group in (*event.hands, event.pieces)]
    return event.do, event.player, _plain(event.piece), event.cells, groups

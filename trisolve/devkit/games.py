"""The checks that every game must pass. Each failure says what to fix."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from trisolve.base.errors import BadInput, TrisolveError, require
from trisolve.base.rng import Rng
from trisolve.loader.registry import blame
from trisolve.loader.validate import kit_of
from trisolve.model.games import Action, Dealer, Game, State
from trisolve.model.options import Option, settle
from trisolve.play.bots import BOTS
from trisolve.play.reading import read_record
from trisolve.play.records import Record, as_game, other_values
from trisolve.play.replaying import render_position, replay
from trisolve.play.session import Session

MAX_ACTIONS = 20_000
_FAR_AWAY = ((10_000, 10_000),)  # a cell that makes any action illegal
_PROBED = 12  # turns in each game at which the copies, views and gains are tried


def check_game(
    game: Game | str, *, options: Sequence[Mapping[str, object]] | None = None, games: int = 1, seed: int = 0
) -> list[Record]:
    """Play at random, `games` times for each number of players and each set of options. Returns the records.

    By default the options are varied one at a time. Raises `AssertionError` for the first fault.
    """
    game = as_game(game)
    records = []
    for given in _variations(game.options) if options is None else options:
        settings = settle(game.name, game.options, given)
        for players in game.players:
            for number in range(games):
                header = Record(
                    game, settings, ("random",) * players, (seed + number) % players, seed + number
                )
                if not given or _playable(header):
                    with _during(
                        f"{game.name} with {players} players, seed {header.seed}, options {settings}"
                    ):
                        records.append(_check_record(header))
    require(records, f"{game.name}: start() refuses every setup, or `players` is empty")
    with _during(game.name):
        kit_of(game, records[0].options)
        _check_bots(records[0])
        for after in (min(1, len(records[0].events)), len(records[0].events) // 2, None):
            render_position(records[0], after=after)
    return records


def _variations(options: Sequence[Option]) -> Iterator[Mapping[str, object]]:
    yield {}
    for option in options:
        yield from ({option.name: value} for value in other_values(option))


def _playable(header: Record) -> bool:
    try:
        Session(header)
    except BadInput:
        return False
    return True


def _check_record(header: Record) -> Record:
    record = _play(header, probing=False)
    require(
        _play(header, probing=False).events == record.events,
        "one seed gave two different games; take all chance from the dealer, and keep no state in the Game",
    )
    require(
        _play(header, probing=True).events == record.events,
        "playing on a copy changed the game itself; keep lists out of tuples, or override copy()",
    )
    sums = [sum(e.points for e in record.events if e.player == seat) for seat in range(len(record.players))]
    require(
        sums == list(record.scores), "the scores differ from the events' points; leave `scores` to the host"
    )
    require(
        record.winners and set(record.winners) <= set(range(len(record.players))),
        f"winners() gave {list(record.winners)}; it must give at least one player, counted from 0",
    )
    verdict = replay(read_record(json.loads(json.dumps(record.to_json())), record.game))
    require(
        verdict.legal,
        f"its own record does not replay: {verdict.reason}. The next event must show what the dealer "
        "gave, in that order",
    )
    return record


def _play(header: Record, probing: bool) -> Record:
    session, rng = Session(header).begin(), Rng("conformance", header.seed)
    for turn in range(MAX_ACTIONS):
        state, done = session.state, len(session.events)
        if state.over:
            return session.record()
        player, actions = state.player, session.actions()
        action, gain = rng.choice(actions), None
        require(list(action.cells) == sorted(action.cells), f"the cells of {action} must be sorted")
        if probing and turn < _PROBED:
            with blame(header.game):
                gain = _probe(state, actions, action)
            session.note(player)
            session.objection(action._replace(cells=_FAR_AWAY))
        session.act(action)
        event = session.events[done]
        require(
            (event.do, event.player, event.cells) == (action.do, player, action.cells)
            and action.piece in ("", event.piece),
            f"apply() must yield the action's own event first, but {action} gave {event}",
        )
        require(
            gain in (None, event.points) or event.piece != action.piece,  # luck may decide a draw's points
            f"gain() gave {gain} for {action}, which scored {event.points}",
        )
    raise AssertionError(f"the game had not ended after {MAX_ACTIONS:,} actions; set `over` in apply()")


def _probe(state: State, actions: Sequence[Action], action: Action) -> float:
    require(state.copy() is not state, "copy() must give a new state")
    view = state.view(state.player, Rng("view"))
    require(list(view.actions()) == list(actions), "a view must offer the same actions as the game itself")
    for twin in (view, state.copy()):
        list(twin.apply(action, Dealer(Rng("copy"))))
    return state.gain(action)


def _check_bots(record: Record) -> None:
    for bot in BOTS:
        session = Session(Record(record.game, record.options, (bot,) * len(record.players))).begin()
        for _ in range(3):
            if not session.state.over:
                session.act(session.choice())


@contextmanager
def _during(what: str) -> Iterator[None]:
    try:
        yield
    except (AssertionError, TrisolveError) as fault:
        raise AssertionError(f"{what}: {fault}") from fault

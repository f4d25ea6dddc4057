"""The record of a game, and its JSON. A saved game is a record that has no winners yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trisolve.base.errors import BadInput, about, one_of, quoted
from trisolve.base.limits import MAX_BYTES
from trisolve.base.values import as_text, as_whole
from trisolve.files.reading import FilePath, read_json
from trisolve.loader.registry import plugins
from trisolve.model.games import Event, Game, Setup
from trisolve.model.moves import read_cells, read_piece
from trisolve.model.options import Option, Settings, settle
from trisolve.play.bots import BOTS

FORMAT = 1
PERSON = "human"
MAX_RECORD_BYTES = 100 * MAX_BYTES
_NEEDED = ("scores", "winners", "events")
_KEYS = (*_NEEDED, "format", "game", "options", "players", "first", "seed", "clocks")
_EVENT_KEYS = ("do", "player", "piece", "cells", "points", "hands", "pieces")


@dataclass(frozen=True)
class Record:
    """One game. `players` has `human` or a bot's name for each seat, and `clocks` the seconds each used."""

    game: Game
    options: Settings
    players: tuple[str, ...]
    first: int = 0
    seed: int = 0
    events: Sequence[Event] = ()
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    clocks: tuple[float, ...] = ()

    @property
    def setup(self) -> Setup:
        return Setup(len(self.players), self.first, self.options)

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.game.name,
            "options": dict(self.options),
            "players": list(self.players),
            "first": self.first,
            "seed": self.seed,
            **({"clocks": [round(used, 1) for used in self.clocks]} if any(self.clocks) else {}),
            "scores": list(self.scores),
            "winners": list(self.winners),
            "events": [event_json(event) for event in self.events],
        }


def event_json(event: Event) -> dict[str, Any]:
    entry: dict[str, Any] = {"do": event.do}
    if event.player is not None:
        entry["player"] = event.player
    if event.piece:
        entry["piece"] = event.piece
    if event.cells:
        entry["cells"] = [list(cell) for cell in event.cells]
    if event.player is not None:
        entry["points"] = event.points
    if event.hands:
        entry["hands"] = [list(hand) for hand in event.hands]
    if event.pieces:
        entry["pieces"] = list(event.pieces)
    return entry


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else plugins().game(game)


def seated(game: Game, players: Sequence[str] | str, people: bool = True) -> tuple[str, ...]:
    """The players' proper names, if the game takes that many."""
    names = players.split(",") if isinstance(players, str) else players
    known = [PERSON, *BOTS] if people else list(BOTS)
    seats = tuple(one_of("player" if people else "bot", name, known) for name in names)
    if len(seats) not in game.players:
        span = " to ".join(dict.fromkeys(map(str, (game.players[0], game.players[-1]))))
        raise BadInput(f"{game.name} is for {span} player{'s' * (span != '1')}, not {len(seats)}")
    return seats


def other_values(option: Option) -> list[object]:
    """What is worth trying besides the default: every choice, or the two lowest numbers."""
    values: Sequence[object] = option.choices
    if isinstance(option.default, bool):
        values = (False, True)
    elif isinstance(option.default, int) and option.low is not None and option.high is not None:
        values = range(option.low, min(option.low + 1, option.high) + 1)
    return [value for value in values if value != option.default]


def load_records(path: FilePath) -> list[Record]:
    """Read a file with one record, a saved game, or the JSON of `simulate`."""
    document = read_json(path, MAX_RECORD_BYTES)
    with about(str(path)):
        return read_records(document)


def read_records(document: Any) -> list[Record]:
    if isinstance(document, Mapping) and "records" not in document:
        return [read_record(document)]
    entries = document["records"] if isinstance(document, Mapping) else document
    if not isinstance(entries, list) or not entries:
        raise BadInput("expected a game's record, or the JSON that `simulate` prints")
    records = []
    for number, entry in enumerate(entries, 1):
        with about(f"record {number}"):
            records.append(read_record(entry))
    return records


def read_record(document: Any, game: Game | None = None) -> Record:
    """`game` stands in for the installed game of the record's name."""
    if not isinstance(document, Mapping) or not {"events", "game"} & set(document):
        raise BadInput("this is not a game's record, which has `scores`, `winners` and `events`")
    check_version(document.get("format", FORMAT))
    keys = keyed(document, _KEYS, (*_NEEDED, "game") if "options" in document else _NEEDED)
    game = game or (plugins().game(as_text("game", keys["game"])) if "game" in keys else None)
    if not isinstance(options := keys.get("options", {}), Mapping):
        raise BadInput(f"options must be an object, not {quoted(options)}")
    scores = tuple(as_whole("each score", score) for score in _list(keys, "scores"))
    if not scores:
        raise BadInput("scores is empty; it must have a number for each player")
    names = [as_text("each player", name) for name in _list(keys, "players")] or [PERSON] * len(scores)
    seats = len(seated(game, names) if game else [one_of("player", name, [PERSON, *BOTS]) for name in names])
    clocks = _list(keys, "clocks") or [0] * seats
    if len(scores) != seats:
        raise BadInput(f"scores must have a number for each of the {seats} players")
    if len(clocks) != seats or not all(type(used) in (int, float) and 0 <= used < 1e9 for used in clocks):
        raise BadInput(f"clocks must have a number of seconds for each of the {seats} players")
    events = []
    for number, entry in enumerate(_list(keys, "events"), 1):
        with about(f"event {number}"):
            events.append(_read_event(entry, seats))
    opener = next((e.player for e in events if e.player is not None and e.do != "settle"), 0)
    rest = (
        as_whole("first", keys.get("first", opener), 0, seats - 1),
        as_whole("seed", keys.get("seed", 0)),
        events,
        scores,
        tuple(sorted(as_whole("each winner", seat, 0, seats - 1) for seat in _list(keys, "winners"))),
        tuple(clocks) if any(clocks) else (),
    )

    def read_as(game: Game, options: Mapping[str, object]) -> Record:
        return Record(game, settle(game.name, game.options, options), seated(game, names), *rest)

    if game:
        return read_as(game, options)
    from trisolve.play.recognising import recognised  # which needs the referee, who needs this module

    return recognised(read_as)


def check_version(value: object) -> None:
    if (version := as_whole("format", value, 1)) > FORMAT:
        raise BadInput(f"format {version} is newer than this release reads; upgrade Trisolve")


def keyed(entry: Mapping[str, Any], known: Sequence[str], needed: Sequence[str]) -> dict[str, Any]:
    """An object's values, if it has all the needed keys and no strange ones."""
    keys = {k if k in known else one_of("key", k, known): v for k, v in entry.items() if v is not None}
    for key in needed:
        if key not in keys:
            raise BadInput(f"the key {key!r} is missing")
    return keys


def _read_event(entry: Any, players: int) -> Event:
    if not isinstance(entry, Mapping):
        raise BadInput(f'an event looks like {{"do": "pass", "player": 0}}, not {quoted(entry)}')
    keys = keyed(entry, _EVENT_KEYS, ["do"])
    if not (do := as_text("do", keys["do"]).strip().lower()):
        raise BadInput("do is empty; it must be a word such as 'place'")
    return Event(
        do,
        as_whole("player", keys["player"], 0, players - 1) if "player" in keys else None,
        read_piece(keys.get("piece", "")),
        tuple(sorted(read_cells(keys.get("cells", [])))),
        {"points": as_whole("points", keys.get("points", 0))},
        [list(map(read_piece, _list({"each hand": hand}, "each hand"))) for hand in _list(keys, "hands")],
        list(map(read_piece, _list(keys, "pieces"))),
    )


def _list(keys: Mapping[str, Any], key: str) -> Sequence[Any]:
    value = keys.get(key, [])
    if not isinstance(value, list | tuple):
        raise BadInput(f"{key} must be a list, not {quoted(value)}")
    return value

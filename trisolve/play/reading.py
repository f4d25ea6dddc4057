"""Reading records and saved games from JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from trisolve.base.errors import BadInput, about, one_of, quoted
from trisolve.base.limits import MAX_BYTES
from trisolve.base.values import as_text, as_whole
from trisolve.files.reading import FilePath, read_json
from trisolve.loader.registry import plugins
from trisolve.model.games import Event, Game
from trisolve.model.moves import read_cells, read_piece
from trisolve.model.options import settle
from trisolve.play.bots import BOTS
from trisolve.play.recognising import recognised
from trisolve.play.records import FORMAT, PERSON, Record, seated

MAX_RECORD_BYTES = 100 * MAX_BYTES
_NEEDED = ("scores", "winners", "events")
_KEYS = (*_NEEDED, "format", "game", "options", "players", "first", "seed", "clocks")
_EVENT_KEYS = ("do", "player", "piece", "cells", "points", "hands", "pieces")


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

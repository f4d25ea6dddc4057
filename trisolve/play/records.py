"""The record of a game, and its JSON. A saved game is a record that has no winners yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from trisolve.base.errors import BadInput, one_of
from trisolve.loader.registry import plugins
from trisolve.model.games import Event, Game, Setup
from trisolve.model.options import Option, Settings
from trisolve.play.bots import BOTS

FORMAT = 1
PERSON = "human"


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
        raise BadInput(
            f"{game.name} is for {span} {'player' if span == '1' else 'players'}, not {len(seats)}"
        )
    return seats


def other_values(option: Option) -> list[object]:
    """What is worth trying besides the default: every choice, or the two lowest numbers."""
    values: Sequence[object] = option.choices
    if isinstance(option.default, bool):
        values = (False, True)
    elif isinstance(option.default, int) and option.low is not None and option.high is not None:
        values = range(option.low, min(option.low + 1, option.high) + 1)
    return [value for value in values if value != option.default]

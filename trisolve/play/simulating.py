"""Bots against each other, and how they did."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from math import sqrt
from typing import Any

from trisolve.api.workers import in_order
from trisolve.base.deadline import Deadline, OnProgress
from trisolve.base.limits import MAX_COUNT
from trisolve.base.rng import SEEDS, Rng, fresh_seed
from trisolve.base.values import as_whole
from trisolve.loader.registry import plugins
from trisolve.model.games import Game
from trisolve.model.options import settle
from trisolve.play.records import Record, as_game, seated
from trisolve.play.session import Session

_Z = 1.96  # for 95% confidence


@dataclass(frozen=True)
class Standing:
    """How one seat did. A shared win is split, and `low` to `high` is the share's 95% Wilson interval."""

    bot: str
    wins: float
    share: float
    low: float
    high: float
    mean_score: float

    def to_json(self) -> dict[str, Any]:
        return {key: value if key == "bot" else round(value, 4) for key, value in asdict(self).items()}


def simulate(
    game: Game | str,
    bots: Sequence[str] | str,
    games: int = 1,
    *,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    jobs: int = 1,
    progress: OnProgress | None = None,
) -> Iterator[Record]:
    """Yield each game's record, with one player for each bot. Who starts goes round from game to game."""
    game = as_game(game)
    header = Record(game, settle(game.name, game.options, options), seated(game, bots, people=False))
    count, jobs = as_whole("games", games, 1, MAX_COUNT), as_whole("jobs", jobs, 1)
    seed = fresh_seed() if seed is None else as_whole("seed", seed)
    Session(header)  # a setup that cannot be played is refused now, not at the first record
    return _records(header, count, seed, jobs, Deadline(progress=progress))


def standings(records: Iterable[Record]) -> list[Standing]:
    """Each seat's share of the wins, in records that all have the same players."""
    games, wins, scores = 0, dict[int, float](), dict[int, int]()
    players: Sequence[str] = ()
    for record in records:
        games, players = games + 1, record.players
        for seat, score in enumerate(record.scores):
            scores[seat] = scores.get(seat, 0) + score
            wins[seat] = wins.get(seat, 0) + (1 / len(record.winners) if seat in record.winners else 0)
    return [
        Standing(
            bot, wins[seat], wins[seat] / games, *_wilson(wins[seat] / games, games), scores[seat] / games
        )
        for seat, bot in enumerate(players)
    ]


def _records(header: Record, count: int, seed: int, jobs: int, deadline: Deadline) -> Iterator[Record]:
    game, players = header.game, header.players
    # A worker finds an installed game by name, as it may not be able to unpickle a script's class.
    sent = game.name if plugins().games.get(game.name) is game else game
    tasks = (
        partial(_play, sent, header.options, players, n % len(players), Rng(seed, "game", n).below(SEEDS))
        for n in range(count)
    )
    done = 0

    def tick() -> None:
        deadline.tick(f"Game {min(count, done + 1):,} of {count:,}", done / count)

    for record in in_order(tasks, jobs, waiting=tick):
        done += 1
        tick()
        yield replace(record, game=game)


def _play(game: Game | str, options: Any, players: tuple[str, ...], first: int, seed: int) -> Record:
    return Session(Record(as_game(game), options, players, first, seed)).begin().finish()


def _wilson(share: float, games: int) -> tuple[float, float]:
    middle = share + _Z**2 / (2 * games)
    spread = _Z * sqrt(max(0, share * (1 - share)) / games + (_Z / (2 * games)) ** 2)
    scale = 1 + _Z**2 / games
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)

"""The public functions that play in the terminal. Each returns the file that it saved, if any."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle, loads
from trisolve.api.solving import PuzzleLike, as_puzzle, spelt
from trisolve.base.errors import BadInput, about
from trisolve.base.rng import fresh_seed
from trisolve.base.values import as_text, as_whole
from trisolve.files.reading import FilePath, read_json
from trisolve.model.games import Game
from trisolve.model.moves import Moves, read_moves
from trisolve.model.options import settle
from trisolve.play.reading import MAX_RECORD_BYTES, check_version, keyed, read_record
from trisolve.play.records import PERSON, Record, as_game, seated
from trisolve.play.referee import Illegal, resumed
from trisolve.play.saving import Slot
from trisolve.play.session import Session

if TYPE_CHECKING:
    from trisolve.terminal.view_model import ViewModel

_PUZZLE_KEYS = ("format", "puzzle", "moves")


def play_game(
    game: Game | str,
    players: Sequence[str] | str | None = None,
    *,
    first: int = 0,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    save: FilePath | None = None,
    clock: Callable[[], float] = monotonic,
) -> Path | None:
    """Seat people (`human`) and bots; by default one person, against `strong`. `first` counts from 0."""
    game = as_game(game)
    usual = max(game.players[0], min(2, game.players[-1]))
    seats = seated(game, [PERSON, *["strong"] * (usual - 1)] if players is None else players)
    header = Record(
        game,
        settle(game.name, game.options, options),
        seats,
        as_whole("first", first, 0, len(seats) - 1),
        fresh_seed() if seed is None else as_whole("seed", seed),
    )
    return _run(_game_model(Session(header).begin(), clock), _slot(save, game.name))


def play_puzzle(
    puzzle: PuzzleLike,
    *,
    save: FilePath | None = None,
    browser: bool = False,
    language: FilePath | None = None,
) -> Path | None:
    """Play a puzzle of any kind, with hints and undo. With `browser`, open its page and return that."""
    puzzle = as_puzzle(puzzle)
    with in_language(language):
        if browser:
            from trisolve.terminal.browser import open_in_browser

            return open_in_browser(puzzle)
        return _run(_puzzle_model(puzzle), _slot(save, Path(puzzle.source).stem))


def resume(
    path: FilePath, *, save: FilePath | None = None, clock: Callable[[], float] = monotonic
) -> Path | None:
    """Carry on with a saved game or puzzle, and save it in the same file unless given another."""
    same = save is None or Path(save).resolve() == Path(path).resolve()
    return _run(saved_model(path, clock), Slot(Path(path), ours=True) if same else _slot(save, ""))


def saved_model(path: FilePath, clock: Callable[[], float] = monotonic) -> "ViewModel":
    document = read_json(path, MAX_RECORD_BYTES)
    with about(str(path)):
        if isinstance(document, Mapping) and "puzzle" in document:
            check_version(document.get("format", 1))
            keys = keyed(document, _PUZZLE_KEYS, needed=_PUZZLE_KEYS)
            puzzle = loads(as_text("puzzle", keys["puzzle"]), "its puzzle")
            return _puzzle_model(puzzle, spelt(puzzle, read_moves(keys["moves"])))
        if isinstance(document, Mapping) and "records" in document:
            raise BadInput("these are the records of `simulate`; look at them with `trisolve replay`")
        try:
            return _game_model(resumed(read_record(document)), clock)
        except Illegal as fault:
            raise BadInput(f"it cannot be resumed: {fault}") from None


def _game_model(session: Session, clock: Callable[[], float]) -> "ViewModel":
    from trisolve.terminal.game_view_model import (
        GameViewModel,  # the view models load late, to keep every other command quick
    )

    return GameViewModel(session, clock)


def _puzzle_model(puzzle: Puzzle, moves: Moves = ()) -> "ViewModel":
    from trisolve.terminal.puzzle_view_model import PuzzleViewModel

    return PuzzleViewModel(puzzle, moves)


def _slot(save: FilePath | None, name: str) -> Slot:
    if save is not None and (Path(save).exists() or not Path(save).name):
        raise BadInput(f"{save}: something is already there; resume it with `play`, or choose another name")
    return Slot(Path(f"{name}-saved.json" if save is None else save))


def _run(model: "ViewModel", slot: Slot) -> Path | None:
    if not _at_a_terminal():
        raise BadInput(
            "playing needs a terminal; without one, use `simulate` for games or `hint` for puzzles"
        )
    from trisolve.terminal.app import show

    try:
        show(model)
    except BaseException:
        if kept := _keep(model, slot):
            print(f"Saved as {kept}", file=sys.stderr)
        raise
    return _keep(model, slot)


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _keep(model: "ViewModel", slot: Slot) -> Path | None:
    return slot.save(model.saved()) if slot.resumed or model.worth_saving else None

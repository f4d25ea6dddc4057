"""Boards and pieces to cut out, for a game or for some puzzles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from os import PathLike
from pathlib import Path
from typing import cast

from trisolve.api.languages import in_language
from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import PuzzleLike, as_puzzle
from trisolve.base.errors import BadInput
from trisolve.base.messages import msg
from trisolve.draw.fonts import read_font
from trisolve.draw.lettering import Lettering
from trisolve.draw.pdf import to_pdf
from trisolve.draw.pictures import read_symbols
from trisolve.draw.sheet import paper_size
from trisolve.draw.themes import theme_named
from trisolve.files.reading import FilePath
from trisolve.files.writing import check_writable, save_file
from trisolve.loader.registry import plugins
from trisolve.loader.validate import kit_of, rules_of, screen_of
from trisolve.model.clearing import Clearing
from trisolve.model.kits import Cutouts, Kit
from trisolve.model.options import settle
from trisolve.model.problems import form_of
from trisolve.model.scene import Figure, Label, Tray, bounds, cells_of
from trisolve.printing.kits.clearing import clearing_parts

MAX_PUZZLES = 200
EDGES = 10.0, 100.0
_EDGE_STEP = 18.0  # a puzzle's kit is at a multiple of this, so that kits can share their pieces


def kit(
    source: PuzzleLike | Iterable[PuzzleLike],
    out: FilePath,
    *,
    options: Mapping[str, object] | None = None,
    paper: str = "a4",
    theme: str = "colour",
    edge: float | None = None,
    font: FilePath | None = None,
    symbols: str | Sequence[FilePath] = (),
    language: FilePath | None = None,
    force: bool = False,
) -> int:
    """Save a PDF of what is needed to play a game, given by name, or puzzles. Returns its number of pages.

    `options` are the game's own. `edge` is the length of a cell's edge in mm, if not the kit's usual one.
    `symbols` are words or picture files to show in place of a deck's own symbols.
    """
    from trisolve.printing.kits.sheets import kit_sheets  # only now, so that other commands start sooner

    if Path(out).suffix.lower() != ".pdf":
        raise BadInput(f"{out}: the name must end in .pdf")
    if edge is not None and not EDGES[0] <= edge <= EDGES[1]:
        raise BadInput(f"the edge must be from {EDGES[0]:g} to {EDGES[1]:g} mm, not {edge:g}")
    sources = [source] if isinstance(source, str | PathLike | Puzzle) else list(source)
    if not 0 < len(sources) <= MAX_PUZZLES:
        raise BadInput(f"a kit is for 1 to {MAX_PUZZLES} games or puzzles")
    check_writable(Path(out), folder=False)
    size, look = paper_size(paper), theme_named(theme)
    letters = Lettering.on(min(size), look._replace(symbols=read_symbols(symbols, look)), read_font(font))
    kits = [_titled_kit(one, options) for one in sources]
    if len(kits) > 1:
        kits = [
            (msg("{number}. {title}", number=n, title=name), things)
            for n, (name, things) in enumerate(kits, 1)
        ]
    with in_language(language):
        sheets = [
            sheet
            for title, things in kits
            for sheet in kit_sheets(title, things._replace(edge=edge or things.edge), size, letters)
        ]
        save_file(out, to_pdf(sheets, letters.font, title=kits[0][0] if len(kits) == 1 else ""), force)
    return len(sheets)


def _titled_kit(source: PuzzleLike, options: Mapping[str, object] | None) -> tuple[str, Kit]:
    if isinstance(source, str) and (source.lower() in plugins().games or _is_only_a_word(source)):
        if source.lower() in plugins().kinds:
            raise BadInput(f"{source} is a kind of puzzle, not a game; give the file of one puzzle")
        game = plugins().game(source)
        things = kit_of(game, settle(game.name, game.options, options))
        if things is None:
            raise BadInput(f"the game {game.name} has no kit to print")
        return game.title, things
    if options:
        raise BadInput("--set is for games; a puzzle's file already says all that its kit needs")
    puzzle = as_puzzle(source)
    return puzzle.heading().title, puzzle_kit(puzzle)


def _is_only_a_word(name: str) -> bool:
    return len(name) < 100 and name.replace("-", "").replace("_", "").isalnum() and not Path(name).exists()


def puzzle_kit(puzzle: Puzzle) -> Kit:
    scene = screen_of(puzzle.kind, puzzle.data, ())
    edge = _EDGE_STEP * max(1, ceil(2 * scene.min_edge / _EDGE_STEP))
    rules = rules_of(puzzle.kind, puzzle.data, on_paper=False)
    if form_of(puzzle.problem).ordered:
        return Kit(clearing_parts(cast(Clearing, puzzle.problem), scene, rules), edge)
    board = Cutouts(msg("Board"), [scene.board], rules, cut=False)
    return Kit([board, *(part for tray in scene.trays if tray.figures for part in _pieces(tray))], edge)


def _pieces(tray: Tray) -> Iterator[Cutouts]:
    """Cutting takes the captions off, so any that may say how often to use a piece are printed as a key."""
    counted = [f for f in tray.figures if f.caption and (f.copies > 1 or len(cells_of(f)) > 1)]
    if counted:
        yield Cutouts(msg("Key to the pieces"), [_captioned(figure) for figure in counted], cut=False)
    yield Cutouts(
        tray.label or msg("Pieces"), [figure for figure in tray.figures for _ in range(figure.copies)]
    )


def _captioned(figure: Figure) -> Figure:
    left, _, right, bottom = bounds(figure)
    return Figure([*figure.marks, Label(((left + right) / 2, bottom + 0.25), figure.caption, 0.22)])

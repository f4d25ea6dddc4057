"""Boards and pieces to cut out, for a game or for one puzzle."""

from collections.abc import Mapping
from math import ceil
from pathlib import Path

from trisolve.api.puzzle import Puzzle
from trisolve.api.solving import PuzzleLike, as_puzzle
from trisolve.base.errors import BadInput
from trisolve.draw.fonts import read_font
from trisolve.draw.lettering import Lettering
from trisolve.draw.pdf import to_pdf
from trisolve.draw.sheet import paper_size
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_file
from trisolve.loader.registry import plugins
from trisolve.loader.validate import kit_of, rules_of
from trisolve.model.clearing import Clearing
from trisolve.model.kits import Cutouts, Kit
from trisolve.model.options import settle
from trisolve.printing.kits.clearing import clearing_parts

EDGES = 10.0, 100.0
_EDGE_STEP = 18.0  # a puzzle's kit is at a multiple of this, so that kits can share their pieces


def kit(
    source: PuzzleLike,
    out: FilePath,
    *,
    options: Mapping[str, object] | None = None,
    paper: str = "a4",
    theme: str = "colour",
    edge: float | None = None,
    font: FilePath | None = None,
    force: bool = False,
) -> int:
    """Save a PDF of what is needed to play a game, given by name, or a puzzle. Returns its number of pages.

    `options` are the game's own. `edge` is the length of a cell's edge in mm, if not the kit's usual one.
    """
    from trisolve.printing.kits.sheets import kit_sheets  # only now, so that other commands start sooner

    if Path(out).suffix.lower() != ".pdf":
        raise BadInput(f"{out}: the name must end in .pdf")
    if edge is not None and not EDGES[0] <= edge <= EDGES[1]:
        raise BadInput(f"the edge must be from {EDGES[0]:g} to {EDGES[1]:g} mm, not {edge:g}")
    size = paper_size(paper)
    letters = Lettering.on(size[0], theme, read_font(font))
    title, things = _titled_kit(source, options)
    sheets = kit_sheets(title, things._replace(edge=edge or things.edge), size, letters)
    save_file(out, to_pdf(sheets, letters.font, title=title), force)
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
    scene = puzzle.scene()
    edge = _EDGE_STEP * max(1, ceil(2 * scene.min_edge / _EDGE_STEP))
    rules = rules_of(puzzle.kind, puzzle.data, on_paper=False)
    if isinstance(puzzle.problem, Clearing):
        return Kit(clearing_parts(puzzle.problem, scene, rules), edge)
    board = Cutouts("Board", [scene.board], rules, cut=False)
    trays = [
        Cutouts(tray.label or "Pieces", [figure for figure in tray.figures for _ in range(figure.copies)])
        for tray in scene.trays
        if tray.figures
    ]
    return Kit([board, *trays], edge)

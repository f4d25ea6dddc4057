"""Boards and pieces to cut out, for a game or for one puzzle."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil, inf
from pathlib import Path as FileName

from trisolve.errors import BadInput, one_of
from trisolve.export.blocks import Block, stack
from trisolve.export.fonts import read_font, text_width
from trisolve.export.lettering import Lettering
from trisolve.export.pdf import to_pdf
from trisolve.export.sheet import PAPERS, THEMES, Box, Item, Path, Sheet, polyline
from trisolve.files.reading import FilePath
from trisolve.files.writing import save_file
from trisolve.kits import Chart, Cutouts, Kit
from trisolve.options import settle
from trisolve.printing.cutting import cutout, packed, spread
from trisolve.printing.pages import INCH, Row, poured, stacked
from trisolve.puzzle import Puzzle
from trisolve.registry import blame, plugins
from trisolve.scene import DARK, MUTED, PAPER
from trisolve.solving import PuzzleLike, as_puzzle

EDGES = 10.0, 100.0
_EDGE_STEP = 18.0  # a puzzle's kit is at a multiple of this, so that kits can share their pieces
_MARGIN = 10.0  # which a home printer can reach
_HEAD, _FOOT = 10.0, 19.0
_RULER = 100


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
    if FileName(out).suffix.lower() != ".pdf":
        raise BadInput(f"{out}: the name must end in .pdf")
    if edge is not None and not EDGES[0] <= edge <= EDGES[1]:
        raise BadInput(f"the edge must be from {EDGES[0]:g} to {EDGES[1]:g} mm, not {edge:g}")
    size = PAPERS[one_of("paper", paper, PAPERS)]
    letters = Lettering.on(size[0], one_of("theme", theme, THEMES), read_font(font))
    title, things = _kit_of(source, options)
    sheets = kit_sheets(title, things._replace(edge=edge or things.edge), size, letters)
    save_file(out, to_pdf(sheets, letters.font, title=title), force)
    return len(sheets)


def _kit_of(source: PuzzleLike, options: Mapping[str, object] | None) -> tuple[str, Kit]:
    if isinstance(source, str) and (source.lower() in plugins().games or _is_only_a_word(source)):
        if source.lower() in plugins().kinds:
            raise BadInput(f"{source} is a kind of puzzle, not a game; give the file of one puzzle")
        game = plugins().game(source)
        with blame(game):
            things = game.kit(settle(game.name, game.options, options))
        if things is None:
            raise BadInput(f"the game {game.name} has no kit to print")
        return game.title, things
    if options:
        raise BadInput("--set is for games; a puzzle's file already says all that its kit needs")
    puzzle = as_puzzle(source)
    return puzzle.heading().title, puzzle_kit(puzzle)


def _is_only_a_word(name: str) -> bool:
    return (
        len(name) < 100 and name.replace("-", "").replace("_", "").isalnum() and not FileName(name).exists()
    )


def puzzle_kit(puzzle: Puzzle) -> Kit:
    scene = puzzle.scene()
    board = Cutouts("Board", [scene.board], puzzle.rules, cut=False)
    trays = [
        Cutouts(tray.label or "Pieces", [figure for figure in tray.figures for _ in range(figure.copies)])
        for tray in scene.trays
        if tray.figures
    ]
    return Kit([board, *trays], _EDGE_STEP * max(1, ceil(2 * scene.min_edge / _EDGE_STEP)))


def kit_sheets(title: str, things: Kit, size: tuple[float, float], letters: Lettering) -> list[Sheet]:
    frame = Box(0, 0, *size).inset(*[_MARGIN] * 4)
    body = frame.inset(top=_HEAD, bottom=_FOOT)
    rows = [row for part in things.parts for row in _rows(part, body, things.edge, letters)]
    pages = poured(rows, body.height)

    def sheet(number: int, rows: Sequence[Row]) -> Iterator[Item]:
        words = " · ".join([title, *dict.fromkeys(place for row in rows for place in row.places)])
        yield from letters.title(words, frame.width - 30, (3.6, 3), 1, MUTED).fill(frame)
        count = f"Sheet {number} of {len(pages)}"
        yield from letters.paragraph(count, frame.width, 3.2, MUTED, "end").fill(frame)
        yield from letters.rule().fill(frame.inset(top=5.5))
        yield from stacked(rows).fill(body)
        yield from _ruler(frame, things.edge, letters)

    return [Sheet(*size, list(sheet(n, rows)), title) for n, rows in enumerate(pages, 1)]


def _rows(part: Cutouts | Chart, body: Box, edge: float, letters: Lettering) -> list[Row]:
    def heading(note: str) -> Block:
        title = letters.paragraph(part.title, body.width, 5, bold=True)
        return stack(title, letters.paragraph(note, body.width, 3.1), letters.space(2.5))

    joining = f"{part.note} Trim the parts along the dashed lines, and tape them edge to edge."
    head, blocks = heading(part.note), []
    if isinstance(part, Chart):
        blocks.append(_chart(part, body.inset(top=head.height), letters))
    else:
        room = body.inset(top=head.height)
        cutouts = [cutout(figure, part.cut) for figure in part.figures]

        def fits(width: float, height: float) -> bool:
            return width * edge <= room.width and height * edge <= room.height

        for small, run in groupby(cutouts, lambda piece: fits(piece.extent.width, piece.extent.height)):
            if small:
                blocks += packed(list(run), body.width, edge, letters)
            else:
                head = head if blocks else heading(joining)
                blocks += [
                    b for piece in run for b in spread(piece, body.inset(top=head.height), edge, letters)
                ]
    rows = [Row(stack(head, *blocks[:1])), *(Row(block, 3) for block in blocks[1:])]
    if stacked(rows).height <= body.height:
        return [Row(stacked(rows), 8, [part.title])]
    # A part of several sheets starts on a fresh one.
    return [row._replace(gap=row.gap or inf, places=[part.title]) for row in rows]


def _chart(chart: Chart, room: Box, letters: Lettering) -> Block:
    size, pad, line = 3.3, 2.0, letters.colour(MUTED)
    blank = [[""] * len(chart.columns)] * (int(room.height / 9) - 1)
    table = [chart.columns, *(chart.rows or blank)]
    needs = [
        min(80, max(text_width(cell, letters.size(size), True) for cell in column)) + 2 * pad + 1
        for column in zip(*table, strict=True)
    ]
    widths = [room.width * need / sum(needs) for need in needs]

    def row(cells: Sequence[str], top: bool) -> Block:
        words = [
            letters.paragraph(c, w - 2 * pad, size, bold=top) for c, w in zip(cells, widths, strict=True)
        ]
        height = max(0 if chart.rows else 9, 2.6 + max(block.height for block in words))

        def fill(box: Box) -> Iterator[Item]:
            for block, width in zip(words, widths, strict=True):
                box = box._replace(width=width)
                yield Path(polyline(box.corners, closed=True), letters.colour(PAPER) if top else None, line)
                yield from block.fill(box.inset((height - block.height) / 2, pad, 0, pad))
                box = box._replace(x=box.right)

        return Block(room.width, height, fill)

    return stack(*(row(cells, not number) for number, cells in enumerate(table)))


def _ruler(frame: Box, edge: float, letters: Lettering) -> Iterator[Item]:
    """Millimetres above one line and inches below it."""
    x, y = frame.x, frame.bottom - 9.5
    ticks = [(mm, -(3 if mm % 10 == 0 else 2 if mm % 5 == 0 else 1.2)) for mm in range(_RULER + 1)]
    quarters = [(n * INCH / 4, 1.2 if n % 4 else 2.6) for n in range(int(4 * _RULER / INCH) + 1)]
    marks = "".join(polyline([(x + at, y), (x + at, y + length)]) for at, length in ticks + quarters)
    yield Path(polyline([(x, y), (x + _RULER, y)]) + marks, None, letters.colour(DARK), 0.15)
    yield from (
        letters.text(x + mm, y - 3.8, str(mm // 10), 2.5, anchor="middle") for mm in range(0, 101, 10)
    )
    yield from (letters.text(x + n * INCH + 0.8, y + 3.9, f"{n} in", 2.5) for n in (1, 2, 3))
    yield letters.text(x + _RULER + 2.5, y - 3.8, "cm", 2.5)
    note = f"Print at actual size: this ruler is {_RULER} mm long, and a triangle's edge is {edge:g} mm."
    yield letters.text(x, frame.bottom - 1, note, 2.8, MUTED)

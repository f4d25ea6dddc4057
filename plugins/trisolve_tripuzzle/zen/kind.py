"""The puzzle kind `zen`."""

from collections.abc import Mapping, Sequence
from typing import Any

from trisolve.plugin import (
    BLOCKED,
    EMPTY,
    BadInput,
    Clearing,
    Figure,
    Kind,
    Moves,
    Option,
    Request,
    Rng,
    Scene,
    Table,
    Verdict,
    cell_name,
    find_piece,
    plural,
)
from trisolve_tripuzzle.rules import COLOURS, SCORING, STAND, Position, read_card, write_card
from trisolve_tripuzzle.zen import art, generate
from trisolve_tripuzzle.zen.rules import MAX_CARDS, MAX_TARGET, TARGET, Zen, replay

_GOALS = ("clear", "score")
_LETTERS = {colour: letter for letter, colour in COLOURS.items()}


class ZenMosaic(Kind[Zen]):
    name = "zen"
    title = "Zen Mosaic"
    options = (
        Option("goal", "clear", "Clear the board, or reach a score.", choices=_GOALS),
        Option("target", TARGET, "The score to reach, with goal=score.", low=1, high=MAX_TARGET),
        Option("flip", True, "Whether pieces may be turned over."),
    )

    def read(self, table: Table) -> Zen:
        shapes = tuple(table.shapes())
        with table.about("deck"):
            deck = tuple(read_card(text, shapes) for text in table.texts("deck", limit=MAX_CARDS))
            if not deck:
                raise BadInput("the deck has no cards")
        goal = table.choice("goal", _GOALS, "clear")
        if goal == "clear" and table.has("target"):
            raise table.error("target", 'a target needs goal = "score"')
        target = table.whole("target", TARGET, 1, MAX_TARGET) if goal == "score" else None
        return Zen(_read_position(table), deck, target, table.flag("flip", True), shapes)

    def write(self, puzzle: Zen) -> Mapping[str, Any]:
        start = puzzle.start
        board = dict.fromkeys(start.cells, EMPTY) | dict.fromkeys(start.stones, BLOCKED)
        return {
            **({"goal": "score", "target": puzzle.target} if puzzle.target else {}),
            **({} if puzzle.flip else {"flip": False}),
            "deck": [write_card(card) for card in puzzle.deck],
            "board": board | {cell: _LETTERS[colour] for cell, colour in start.tiles.items()},
            "shapes": {shape.name: {"drawing": dict.fromkeys(shape.cells, EMPTY)} for shape in puzzle.shapes},
        }

    def propose(self, request: Request, rng: Rng) -> Zen | None:
        return generate.propose(request, rng)

    def mutate(self, puzzle: Zen, request: Request, rng: Rng) -> Zen | None:
        return generate.redeal(puzzle, rng) if puzzle.target else None

    def problem(self, puzzle: Zen) -> Clearing:
        start = puzzle.start
        cells = tuple(sorted(start.cells))
        return Clearing(
            cells, start.stones, start.tiles, puzzle.deck, STAND, puzzle.flip, SCORING, puzzle.target
        )

    def check(self, puzzle: Zen, moves: Moves) -> Verdict:
        turns, objection = replay(puzzle, moves)
        score = turns[-1].score if turns else 0
        left = len(turns[-1].outcome.after.tiles if turns else puzzle.start.tiles)
        if objection:
            return Verdict.illegal(len(turns) + 1, objection, score)
        if not left or (puzzle.target and score >= puzzle.target):
            return Verdict(True, score=score)
        if puzzle.target:
            return Verdict(False, f"the score is {puzzle.target - score:,} short of the target", score)
        return Verdict(False, f"the board still has {plural(left, 'tile')}", score)

    def draw(self, puzzle: Zen, moves: Moves) -> Scene:
        return art.scene(puzzle, replay(puzzle, moves)[0])

    def storyboard(self, puzzle: Zen, moves: Moves) -> Sequence[Figure]:
        turns = replay(puzzle, moves)[0]
        return [art.frame(number, turn, bool(puzzle.target)) for number, turn in enumerate(turns, 1)]

    def rules(self, puzzle: Zen) -> str:
        goal = f"Score {puzzle.target:,} points." if puzzle.target else "Clear every tile from the board."
        text = (
            f"{goal} Place the pieces on empty cells, turned as you like. "
            f"Pieces {'may be' if puzzle.flip else 'are never'} flipped. "
            "They come in groups called stands: play a stand's pieces in any order, and finish it before the "
            "next. When a line of cells is full from one edge of the board to the other, across or along "
            "either slant, all its tiles vanish at once. Any black stones count as filled, and never vanish."
        )
        if puzzle.target:
            text += (
                " You earn 10 a cell; 150, 400 or 1,000 for one, two or three lines in a move, and 150 for "
                "each more; and 50 for each edge against a tile of the piece's pattern. "
                "An empty board also wins."
            )
        return text

    def spell(self, puzzle: Zen, piece: str) -> str:
        for name in (piece, piece.rpartition(" ")[0]):  # it may be written as a card, with its colour
            try:
                return find_piece(name, puzzle.shapes).name
            except BadInput:
                continue
        return piece


def _read_position(table: Table) -> Position:
    board = table.board(symbols=EMPTY + BLOCKED + "".join(COLOURS))
    stones = frozenset(cell for cell, symbol in board.items() if symbol == BLOCKED)
    tiles = {cell: COLOURS[symbol] for cell, symbol in board.items() if symbol in COLOURS}
    position = Position(frozenset(board), stones, tiles)
    if not tiles:
        raise table.error("board", f"the board needs at least one tile; draw them as {' '.join(COLOURS)}")
    if full := position.full_lines():
        ends = " to ".join(dict.fromkeys(cell_name(cell) for cell in (full[0].cells[0], full[0].cells[-1])))
        raise table.error("board", f"the line at {ends} is already full; leave one of its cells empty")
    return position

"""Draws the pictures of pages, kits and pieces. Run it from the top of the repository."""

import asyncio
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

import trisolve
from trisolve.draw.layout import compose
from trisolve.draw.lettering import Lettering
from trisolve.draw.sheet import PAPERS, Box, Sheet
from trisolve.draw.svg import to_svg
from trisolve.draw.themes import COLOUR
from trisolve.geometry.shapes import catalogue
from trisolve.model.options import settle
from trisolve.play.session import Session
from trisolve.plugin import Figure, Scene, Solid, Tray, palette
from trisolve.printing.kits.sheets import kit_sheets
from trisolve.terminal.app import GameApp
from trisolve.terminal.game_view_model import GameViewModel

HERE = Path(__file__).parent


def save(name: str, pages: list[str], width: float) -> None:
    """SVG pages side by side, as one PNG."""
    import typst

    files = {f"{number}.svg": page.encode() for number, page in enumerate(pages)}
    boxes = ", ".join(f'box(stroke: 0.3mm + luma(200), image("{file}", width: {width}mm))' for file in files)
    source = f"#set page(width: auto, height: auto, margin: 2mm)\n#stack(dir: ltr, spacing: 4mm, {boxes})"
    fonts = [Path(trisolve.__file__).parent / "data" / "fonts"]
    picture = typst.compile({"main.typ": source.encode(), **files}, format="png", ppi=80, font_paths=fonts)
    (HERE / f"{name}.png").write_bytes(picture)


def spread(name: str, puzzle: trisolve.Puzzle) -> None:
    save(name, [trisolve.render(puzzle, solution=solution) for solution in (False, True)], 210)


def pieces() -> None:
    figures = [
        Figure(
            [Solid(piece.cells, palette(len(piece.cells)), grid=True)],
            " ".join((piece.name, *piece.nicknames)),
        )
        for piece in catalogue().values()
    ]
    panel = compose(Scene(Figure([]), [Tray("", figures)]), Box(2, 0, 296, 150), COLOUR)
    save("pieces", [to_svg(Sheet(300, 150, panel.items))], 300)


def book() -> None:
    """Pages 4 and 5, which face each other."""
    chapters = [
        trisolve.Chapter(puzzles=[f"puzzles/{name}-{n}.toml" for n in range(1, 5)])
        for name in ("zen/medium", "hex/hard")
    ]
    with TemporaryDirectory() as folder:
        trisolve.booklet(chapters, folder, title="Winter Triangles", copyright="©", paper="7x10", hints=True)
        save("spread", [Path(folder, f"page-00{n}.svg").read_text(encoding="utf-8") for n in (4, 5)], 210)


def kits() -> None:
    def sheet(name: str, number: int) -> str:
        game = trisolve.plugins().game(name)
        kit = game.kit(settle(name, game.options, {}))
        return to_svg(kit_sheets(game.title, kit, PAPERS["a4"], Lettering(COLOUR))[number - 1])

    save("kits", [sheet("prism-duel", 3), sheet("triominos", 1), sheet("my-first-triominos", 1)], 140)


def front_page() -> None:
    """A puzzle, one of its steps, and a book's cover."""
    puzzle = trisolve.load("puzzles/zen/hard-1.toml")
    steps = trisolve.deductions(puzzle)
    wide = next(number for number, step in enumerate(steps, 1) if step.cases > 1)
    with TemporaryDirectory() as folder:
        cover = Path(folder, "cover.pdf")
        words = {"title": "Winter Triangles", "subtitle": "Logic puzzles for a pencil"}
        sources = [f"puzzles/{kind}" for kind in ("zen", "tiling", "hex")]
        trisolve.booklet(sources, Path(folder, "book.pdf"), paper="7x10", profile="kdp", cover=cover, **words)
        spread = pypdfium2.PdfDocument(cover.read_bytes())[0].render(scale=2).to_pil()
    spread.crop((spread.width - 1026, 0, spread.width, spread.height)).save(front := BytesIO(), "png")
    address = "data:image/png;base64," + b64encode(front.getvalue()).decode()
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="1026" height="{spread.height}">'
        f'<image href="{address}" width="1026" height="{spread.height}"/></svg>'
    )
    pages = [
        trisolve.render(puzzle, paper="a5"),
        trisolve.render_step(puzzle, steps[:wide]),
        picture,
    ]
    save("front", pages, 170)


def terminal() -> None:
    """The screen of Prism Duel, a few moves in."""
    game = trisolve.plugins().game("prism-duel")
    session = Session(
        trisolve.Record(game, settle(game.name, game.options), ("greedy", "strong"), seed=4)
    ).begin()
    for _ in range(8):
        session.act(session.choice())
    session.players = ("human", "strong")

    async def screenshot() -> str:
        async with (app := GameApp(GameViewModel(session))).run_test(size=(100, 34)) as pilot:
            await pilot.pause()
            return app.export_screenshot(title="trisolve play prism-duel")

    save("play", [asyncio.run(screenshot()).replace("Fira Code", "DejaVu Sans Mono")], 300)


if __name__ == "__main__":
    spread("zen", trisolve.load("puzzles/zen/hard-1.toml"))
    spread("tiling", trisolve.load("puzzles/tiling/hard-2.toml"))
    kids, hard = (trisolve.load(f"puzzles/hex/{name}.toml") for name in ("kids-3", "hard-3"))
    save("hex", [trisolve.render(kids), trisolve.render(hard), trisolve.render(hard, solution=True)], 140)
    trisolve.load_plugin("plugins/examples/trisolve-sums/trisolve_sums.py")
    spread("sums", trisolve.generate("sums", seed=1))
    pieces()
    book()
    kits()
    front_page()
    terminal()

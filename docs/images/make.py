"""Draws the pictures of whole pages and of the pieces. Run it from the top of the repository."""

from pathlib import Path

import trisolve
from trisolve.export.layout import compose
from trisolve.export.sheet import Box, Sheet
from trisolve.export.svg import to_svg
from trisolve.plugin import Figure, Scene, Solid, Tray, palette
from trisolve.shapes import catalogue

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
    panel = compose(Scene(Figure([]), [Tray("", figures)]), Box(2, 0, 296, 150), "colour")
    save("pieces", [to_svg(Sheet(300, 150, panel.items))], 300)


if __name__ == "__main__":
    spread("zen", trisolve.load("puzzles/zen/hard-1.toml"))
    spread("tiling", trisolve.load("puzzles/tiling/hard-2.toml"))
    kids, hard = (trisolve.load(f"puzzles/hex/{name}.toml") for name in ("kids-3", "hard-3"))
    save("hex", [trisolve.render(kids), trisolve.render(hard), trisolve.render(hard, solution=True)], 140)
    trisolve.load_plugin("plugins/examples/trisolve-sums/trisolve_sums.py")
    spread("sums", trisolve.generate("sums", seed=1))
    pieces()

"""What an SVG carries to look the same without its fonts: letters as outlines, or a part of a font."""

import unicodedata
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from trisolve.draw.fonts import advances, bundled_file

EM = 1000  # the size of an outline
_COMMANDS = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "closePath": "z"}


def has_outlines(line: str, bold: bool) -> bool:
    """Whether the line can be set in the bundled font, simply one letter after another."""
    known = advances(bold)
    return all(character in known and not unicodedata.combining(character) for character in line)


@cache
def outline(character: str, bold: bool) -> str:
    """A letter of the bundled font as an SVG path, standing on the origin."""
    from fontTools.pens.recordingPen import RecordingPen

    glyphs, names, scale = _bundled(bold)
    pen = RecordingPen()
    glyphs[names[ord(character)]].draw(pen)
    # Relative commands are shorter.
    data, here, start = "", (0, 0), (0, 0)
    for command, places in pen.value:
        points = [(round(x * scale), round(-y * scale)) for x, y in places]
        data += _COMMANDS[command] + " ".join(f"{x - here[0]} {y - here[1]}" for x, y in points)
        here = points[-1] if points else start
        start = here if command == "moveTo" else start
    return data.replace(" -", "-")


@cache
def _bundled(bold: bool) -> tuple[Any, dict[int, str], float]:
    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO(bundled_file(bold).read_bytes()), lazy=True)
    return font.getGlyphSet(), font.getBestCmap(), EM / font["head"].unitsPerEm


def subset(path: Path, text: str) -> bytes:
    """A WOFF file with only as much of a font as the text needs."""
    from fontTools.subset import Subsetter
    from fontTools.ttLib import TTFont

    saved = BytesIO()
    with TTFont(path, fontNumber=0, recalcTimestamp=False) as font:
        subsetter = Subsetter()
        subsetter.populate(text=text)
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(saved)
    return saved.getvalue()

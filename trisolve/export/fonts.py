"""Measuring and wrapping text in the bundled font."""

from functools import cache
from pathlib import Path

FONT_FOLDER = Path(__file__).parent.parent / "data" / "fonts"
# Inter is a little wider than its fallbacks, so text that fits in it also fits on a machine without it.
FONT_FAMILY = "Inter, Helvetica, Arial, Liberation Sans, sans-serif"
CAP_HEIGHT = 0.727


@cache
def advances(bold: bool = False) -> dict[str, float]:
    """The width of each character that the font has, in ems."""
    from fontTools.ttLib import TTFont

    with TTFont(FONT_FOLDER / f"Inter-{'Bold' if bold else 'Regular'}.otf", lazy=True) as font:
        # Numbering the glyphs saves parsing their outlines for the names.
        font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
        em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def text_width(text: str, size: float, bold: bool = False) -> float:
    widths = advances(bold)
    return size * sum(widths.get(character, 1.0) for character in text)


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """The lines of a paragraph. A word that is too long for one is broken."""
    lines = [""]
    for word in text.split():
        if lines[-1] and text_width(joined := f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] = joined
            continue
        used = width if lines[-1] else 0.0
        for character in word:
            advance = text_width(character, size, bold)
            if used + advance > width and lines[-1]:
                lines.append("")
                used = 0.0
            lines[-1] += character
            used += advance
    return lines


def fit_text(
    text: str, width: float, size: float, smallest: float, lines: int = 1, bold: bool = False
) -> tuple[list[str], float]:
    """Text and its size: shrunk to fit one line, then wrapped, and as a last resort ended with dots."""
    text = text[:2000]
    size = max(smallest, min(size, 0.999 * width / max(text_width(text, 1, bold), 1e-9)))
    wrapped = wrap(text, width, size, bold)
    if len(wrapped) > lines:
        wrapped[lines - 1 :] = [wrap(wrapped[lines - 1], width - size, size, bold)[0] + "…"]
    return wrapped, size

"""Measuring and wrapping text, in the bundled font or in a user's own."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from trisolve.base.errors import BadInput, quoted
from trisolve.base.messages import translate
from trisolve.base.text import printable
from trisolve.files.reading import FilePath

FONT_FOLDER = Path(__file__).parents[1] / "data" / "fonts"
# Inter is a little wider than its fallbacks, so text that fits in it also fits on a machine without it.
FONT_FAMILY = "Inter, Helvetica, Arial, Liberation Sans, sans-serif"
CAP_HEIGHT = 0.727
_INVISIBLE = re.compile("[\\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")


class Font(NamedTuple):
    """A user's font, for titles and for any character that the bundled one lacks."""

    path: Path
    family: str
    advances: Mapping[str, float]


def read_font(path: FilePath | None) -> Font | None:
    if path is None:
        return None
    if not Path(path).is_file():
        raise BadInput(f"{path}: there is no such file; --font takes a .ttf, .otf or .ttc file")
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on harmless oddities
    try:
        with _open(Path(path)) as font:
            if font.flavor or not any(table in font for table in ("glyf", "CFF ", "CFF2")):
                raise ValueError("no outlines that a PDF can hold")
            return Font(Path(path), printable(font["name"].getBestFamilyName()), _advances(font))
    except Exception:  # fontTools meets a damaged file with errors of every type
        raise BadInput(f"{path}: cannot read it as a font; --font takes a .ttf, .otf or .ttc file") from None


def bundled_file(bold: bool) -> Path:
    return FONT_FOLDER / f"Inter-{'Bold' if bold else 'Regular'}.otf"


@cache
def advances(bold: bool = False) -> dict[str, float]:
    """The width of each character that the bundled font has, in ems."""
    with _open(bundled_file(bold)) as font:
        return _advances(font)


def _open(path: Path) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(path, fontNumber=0, lazy=True)


def _advances(font: Any) -> dict[str, float]:
    # Numbering the glyphs saves parsing their outlines for the names.
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
    em, metrics = font["head"].unitsPerEm, font["hmtx"].metrics
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def shown(text: str) -> str:
    """A message or a user's text, as one line to draw."""
    return unicodedata.normalize("NFC", printable(translate(text)))


def check_glyphs(lines: Iterable[str], font: Font | None = None) -> None:
    """Refuse text that would print as empty boxes."""
    known = advances().keys() | (font.advances if font else ())
    for line in map(translate, lines):
        if known.issuperset(line):
            continue
        visible = _INVISIBLE.sub("", shown(line))
        if missing := [character for character in visible if character not in known]:
            owner = f"the font {font.path}" if font else "the built-in font"
            raise BadInput(
                f"{owner} has no {missing[0]!r} (U+{ord(missing[0]):04X}) for {quoted(line)}; "
                "give --font FILE with a font that has it"
            )


def is_right_to_left(text: str) -> bool:
    """Whether its first letter is of a script such as Hebrew or Arabic."""
    if text.isascii():
        return False
    directions = (found for c in text if (found := unicodedata.bidirectional(c)) in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def text_width(text: str, size: float, bold: bool = False, font: Font | None = None) -> float:
    text = translate(text)
    if font is None:
        return size * _ems(text, bold)
    # One missing character can put the whole line in either font, so allow for the wider.
    widths, own = advances(bold), font.advances
    return size * sum(max(own.get(c, 0.0), widths.get(c, own.get(c, 1.0))) for c in text)


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    widths = advances(bold)
    return sum(widths.get(character, 1.0) for character in text)


def wrap(text: str, width: float, size: float, bold: bool = False, font: Font | None = None) -> list[str]:
    """The lines of a paragraph. A word that is too long for one is broken."""
    lines, used, space = [""], 0.0, text_width(" ", size, bold, font)
    for word in re.findall(r"[\S\u00a0\u202f]+", shown(text)):  # those two spaces never break
        needed = text_width(word, size, bold, font)
        if lines[-1] and used + space + needed <= width:
            lines[-1] += f" {word}"
            used += space + needed
            continue
        used = width if lines[-1] else 0.0
        for part in [word] if needed <= width else word:
            advance = text_width(part, size, bold, font)
            if used + advance > width and lines[-1]:
                lines.append("")
                used = 0.0
            lines[-1] += part
            used += advance
    return lines


def fit_text(
    text: str,
    width: float,
    size: float,
    smallest: float,
    lines: int = 1,
    bold: bool = False,
    font: Font | None = None,
) -> tuple[list[str], float]:
    """Text and its size: shrunk to fit one line, then wrapped, and as a last resort ended with dots."""
    text = shown(text)[:2000]
    size = max(smallest, min(size, 0.999 * width / max(text_width(text, 1, bold, font), 1e-9)))
    wrapped = wrap(text, width, size, bold, font)
    if len(wrapped) > lines:
        wrapped[lines - 1 :] = [wrap(wrapped[lines - 1], width - size, size, bold, font)[0] + "…"]
    return wrapped, size

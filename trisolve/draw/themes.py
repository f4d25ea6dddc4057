"""Themes, and arithmetic on colours."""

import re
from functools import lru_cache
from typing import NamedTuple

from trisolve.base.errors import BadInput, one_of, quoted
from trisolve.draw.sheet import SMALL_TEXT, THEMES, Picture
from trisolve.model.scene import ACCENT, Paint

BLACK, WHITE = "#000000", "#ffffff"
_PALEST_GREY = "#e3e3e3"  # 11%: book printers ask for 10%, and a photocopier drops less


class Theme(NamedTuple):
    """How everything on a sheet looks. `min_text` is the size of the smallest text, in mm."""

    name: str = "colour"
    accent: str = ACCENT.colour
    min_text: float = SMALL_TEXT
    symbols: tuple[str | Picture, ...] = ()
    """The user's own words or pictures, in place of the symbols that marks number from 1."""

    @property
    def is_ink(self) -> bool:
        return self.name == "ink"

    def colour(self, paint: Paint) -> str:
        if self.is_ink:
            return printable_grey(paint.ink)
        return self.accent if paint.colour == ACCENT.colour else paint.colour


COLOUR = Theme()


def theme_named(name: str | Theme) -> Theme:
    return name if isinstance(name, Theme) else Theme(one_of("theme", name, THEMES))


def read_colour(text: str) -> str:
    """A user's colour, such as `#0b6e4f`, `#07a` or `teal`, as `#rrggbb`."""
    from PIL.ImageColor import colormap, getrgb

    word = text.strip().lower()
    if re.fullmatch("#?([0-9a-f]{3}){1,2}", word):
        word = "#" + word.removeprefix("#")
    elif word not in colormap:
        raise BadInput(f"{quoted(text)} is not a colour; write one like #0b6e4f or teal")
    return "#" + bytes(getrgb(word)).hex()


def rgb(colour: str) -> tuple[int, int, int]:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


@lru_cache(maxsize=512)
def blend(colour: str, other: str, share: float) -> str:
    return "#" + "".join(
        f"{round(a + (b - a) * share):02x}" for a, b in zip(rgb(colour), rgb(other), strict=True)
    )


def brightness(colour: str) -> float:
    """The grey that a colour prints as, from 0 for black to 255 for white."""
    red, green, blue = rgb(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue


def is_dark(colour: str) -> bool:
    return brightness(colour) < 150


@lru_cache(maxsize=512)
def printable_grey(colour: str) -> str:
    """A tint too faint to print is made just dark enough."""
    is_faint = colour.lower() != WHITE and brightness(colour) > brightness(_PALEST_GREY)
    return _PALEST_GREY if is_faint else colour

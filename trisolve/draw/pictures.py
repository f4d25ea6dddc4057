"""Reading a user's own picture: a PNG, a JPEG or an SVG."""

import re
import warnings
from collections.abc import Sequence
from io import BytesIO
from xml.etree import ElementTree

from trisolve.base.errors import BadInput, about, quoted
from trisolve.draw.sheet import Picture
from trisolve.draw.themes import Theme
from trisolve.files.reading import FilePath

MAX_MEGABYTES = 40
MAX_SVG_MEGABYTES = 5
MAX_MEGAPIXELS = 60
SYMBOLS = 5
MAX_WORD = 12
_SYMBOL_PIXELS = 400
_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"\d*\.?\d+(?:[eE][-+]?\d{1,2})?"


def read_picture(path: FilePath, grey: bool = False, most_pixels: int | None = None) -> Picture:
    """A PNG or JPEG is turned upright, put on white, and shrunk to at most `most_pixels` a side."""
    with about(str(path)):
        try:
            with open(path, "rb") as file:  # noqa: PTH123
                data = file.read(MAX_MEGABYTES * 2**20 + 1)
        except (OSError, ValueError) as error:
            raise BadInput(f"cannot read it: {str(getattr(error, 'strerror', error)).lower()}") from None
        if len(data) > MAX_MEGABYTES * 2**20:
            raise BadInput(f"the picture is over the limit of {MAX_MEGABYTES} MB")
        if data.startswith((b"\x89PNG", b"\xff\xd8")):
            return _raster(data, grey, most_pixels)
        return _vector(data)


def read_symbols(given: str | Sequence[FilePath], theme: Theme) -> tuple[str | Picture, ...]:
    """Words, and the pictures in files, from a list or from text with commas between them."""
    names = [str(name).strip() for name in (given.split(",") if given and isinstance(given, str) else given)]
    if names and (len(set(names)) != len(names) or len(names) != SYMBOLS or not all(names)):
        raise BadInput(
            f"give {SYMBOLS} different symbols, as words or picture files with commas between them"
        )
    return tuple(_symbol(name, theme) for name in names)


def _symbol(name: str, theme: Theme) -> str | Picture:
    if re.search(r"\.[A-Za-z]{3,4}$", name):
        return read_picture(name, theme.is_ink, _SYMBOL_PIXELS)
    if len(name) > MAX_WORD:
        raise BadInput(f"the symbol {quoted(name)} is too long for a corner; the limit is {MAX_WORD} letters")
    return name


def _raster(data: bytes, grey: bool, most_pixels: int | None) -> Picture:
    from PIL import Image, ImageOps

    too_large = BadInput(f"the picture is over the limit of {MAX_MEGAPIXELS} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as opened:
            if opened.width * opened.height > MAX_MEGAPIXELS * 10**6:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("the picture is damaged, and cannot be read") from None
    if image.mode.startswith("I"):  # 16 bits of grey, which a plain conversion would clip
        image = image.point(lambda value: value / 256).convert("L")
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L" if grey else "RGB")
    if most_pixels:
        image.thumbnail((most_pixels, most_pixels))
    form, saved = "png" if data.startswith(b"\x89PNG") else "jpeg", BytesIO()
    image.info.clear()
    image.save(saved, form, quality=95)
    return Picture(saved.getvalue(), form, *image.size)


def _vector(data: bytes) -> Picture:
    if len(data) > MAX_SVG_MEGABYTES * 2**20:
        raise BadInput(f"it is not a PNG or a JPEG, and an SVG may have at most {MAX_SVG_MEGABYTES} MB")
    try:
        root = ElementTree.fromstring(data.lstrip())
        # Written again, it is UTF-8 and has no document type, which the PDF's maker needs.
        data = ElementTree.tostring(root, "utf-8")
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError):
        root = None
    if root is None or root.tag != "{http://www.w3.org/2000/svg}svg":
        raise BadInput("cannot read it as a PNG, JPEG or SVG picture")
    size = [_length(root.get(side, "")) for side in ("width", "height")]
    if not all(size):
        size = [_length(number) for number in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    if len(size) != 2 or not all(size):
        raise BadInput("the SVG has no size; give it a viewBox")
    return Picture(data, "svg+xml", *size)


def _length(text: str) -> float:
    """In pixels, or 0 if it is not a fixed length."""
    match = re.fullmatch(rf"({_NUMBER})([a-z]*)", text.strip()[:40])
    return float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0

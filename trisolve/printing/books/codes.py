"""The QR code that leads from a printed puzzle to its page on the book's site."""

import re
from collections.abc import Iterator
from urllib.parse import quote, urlsplit

from trisolve.base.errors import BadInput, quoted
from trisolve.draw.blocks import Block
from trisolve.draw.sheet import Box, Item, Path, polyline

MAX_URL = 200
_QUIET = 4  # blank modules all round, which a reader needs to find the code
_SAFE = "/%:@!$&'()*+,;=~"


def checked_url(url: str) -> str:
    """The site's address in ASCII, ending in a slash, so that a page's path can follow it."""
    advice = f"the url must be an http or https address such as https://example.org/book, not {quoted(url)}"
    try:
        parts = urlsplit(url)
        host, _ = parts.netloc.encode("idna").decode(), parts.port
        path = quote(parts.path.rstrip("/"), _SAFE)
    except ValueError:
        raise BadInput(advice) from None
    is_host = parts.hostname and re.fullmatch(r"[\w.:\[\]-]+", host)
    if parts.scheme not in ("http", "https") or not is_host or not url.isprintable():
        raise BadInput(advice)
    if "?" in url or "#" in url:
        raise BadInput(f"the url must name the site's folder, with no ? or #, not {quoted(url)}")
    if len(base := f"{parts.scheme}://{host}{path}") > MAX_URL:
        raise BadInput(f"the url has {len(base):,} characters, and the limit is {MAX_URL}")
    return f"{base}/"


def qr_code(address: str, module: float) -> Block:
    """The code with its quiet zone, in the top right corner of its box. `module` is in mm."""
    import segno

    rows = segno.make_qr(address, error="m").matrix
    side = (len(rows) + 2 * _QUIET) * module

    def fill(box: Box) -> Iterator[Item]:
        left, top = box.right - side + _QUIET * module, box.y + _QUIET * module
        runs = (
            Box(left + run.start() * module, top + number * module, len(run[0]) * module, module)
            for number, row in enumerate(rows)
            for run in re.finditer(b"\x01+", row)
        )
        yield Path("".join(polyline(run.corners, closed=True) for run in runs), "#000000")

    return Block(side, side, fill)

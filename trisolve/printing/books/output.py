"""Where printed sheets go: one PDF, or a folder of SVG pages."""

import os
import re
from collections.abc import Iterable
from html import unescape
from math import dist
from pathlib import Path

from trisolve.base.errors import BadInput
from trisolve.base.text import printable
from trisolve.draw.sheet import Sheet
from trisolve.draw.svg import to_svg
from trisolve.files.writing import check_writable

Files = dict[Path, str | bytes]
_PAGE = re.compile(r"page-\d+\.svg")


def is_pdf(out: Path) -> bool:
    """Whether `out` names a PDF rather than a folder. Refuses a name that can be neither."""
    ending = out.suffix.lower()
    if ending != ".pdf" and re.fullmatch(r"\.[a-z]{2,4}", ending) and not os.path.isdir(out):  # noqa: PTH112
        raise BadInput(f"{out}: the name must end in .pdf, or be that of a folder for SVG pages")
    check_writable(out, folder=ending != ".pdf")
    return ending == ".pdf"


def may_be_printed(path: Path, size: tuple[float, float], title: str | None) -> bool:
    """False if the file is plainly not our PDF of this size, in mm, and with this title in its metadata."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False
    box = re.search(rb"/MediaBox ?\[0 0 (\d+\.?\d*) (\d+\.?\d*)\]", data)
    if box and dist([float(points) * 25.4 / 72 for points in box.groups()], size) > 0.1:
        return False
    named = re.search(rb"<dc:title>.{0,80}?<rdf:li[^>]*>([^<]*)<", data, re.DOTALL)
    if named and title and unescape(named[1].decode(errors="replace")).split() != printable(title).split():
        return False
    return data.startswith(b"%PDF")


def svg_pages(sheets: Iterable[Sheet], count: int, folder: Path) -> Files:
    digits = max(3, len(str(count)))
    return {folder / f"page-{n:0{digits}}.svg": to_svg(sheet) for n, sheet in enumerate(sheets, 1)}


def old_pages(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.svg") if _PAGE.fullmatch(path.name))

"""The files that a book goes to, and whether they can be written."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from math import dist
from pathlib import Path
from typing import NamedTuple

from trisolve.base.errors import BadInput
from trisolve.base.text import printable
from trisolve.draw.fonts import Font
from trisolve.draw.sheet import Sheet
from trisolve.draw.svg import to_svg
from trisolve.files.writing import check_vacant, check_writable, holds, save_files

Files = dict[Path, str | bytes]
_PAGE = re.compile(r"page-\d+\.svg")


class Outputs(NamedTuple):
    """`out` is a PDF, or a folder for SVG pages."""

    out: Path
    save: Path | None
    cover: Path | None
    site: Path | None
    force: bool

    @property
    def is_pdf(self) -> bool:
        return self.out.suffix.lower() == ".pdf"

    def check_names(self) -> None:
        has_ending = re.fullmatch(r"\.[a-z]{2,4}", self.out.suffix.lower())
        if has_ending and not self.is_pdf and not os.path.isdir(self.out):  # noqa: PTH112
            raise BadInput(f"{self.out}: the name must end in .pdf, or be that of a folder for SVG pages")
        if self.cover and self.cover.suffix.lower() != ".pdf":
            raise BadInput(f"{self.cover}: the cover's name must end in .pdf")
        files = [path for path in (self.out if self.is_pdf else None, self.cover) if path]
        folders = [path for path in (None if self.is_pdf else self.out, self.save, self.site) if path]
        for path in [*files, *folders]:
            check_writable(path, folder=path in folders)
        places = [path.resolve() for path in [*files, *folders]]
        for number, file in enumerate(files):
            if any(other.is_relative_to(places[number]) for n, other in enumerate(places) if n != number):
                raise BadInput(f"{file}: two of the outputs have this name")

    def write(self, files: Files, updates: Files) -> None:
        """All or none. The `updates` files are replaced even without `force`."""
        # The last pages of an older, longer book must not be left to pass for this one's.
        stale = [] if self.is_pdf else [path for path in old_pages(self.out) if path not in files]
        for path in [] if self.force else stale:
            check_vacant(path)
        self.refuse_different(files)
        save_files(files | updates, force=True)
        for path in stale:
            with suppress(OSError):
                path.unlink()

    def refuse_different(self, files: Files) -> None:
        for path, content in () if self.force else files.items():
            if path.is_file() and not holds(path, content):
                check_vacant(path)


def may_be_printed(path: Path, size: tuple[float, float] | None, title: str | None) -> bool:
    """False if the file is plainly not our PDF of this size, in mm, and with this title in its metadata."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return False
    box = re.search(rb"/MediaBox ?\[0 0 (\d+\.?\d*) (\d+\.?\d*)\]", data)
    if box and size and dist([float(points) * 25.4 / 72 for points in box.groups()], size) > 0.1:
        return False
    named = re.search(rb"<dc:title>.{0,80}?<rdf:li[^>]*>([^<]*)<", data, re.DOTALL)
    if named and title and unescape(named[1].decode(errors="replace")).split() != printable(title).split():
        return False
    return data.startswith(b"%PDF")


def svg_pages(sheets: Iterable[Sheet], count: int, folder: Path, font: Font | None) -> Files:
    digits = max(3, len(str(count)))
    return {folder / f"page-{n:0{digits}}.svg": to_svg(sheet, font) for n, sheet in enumerate(sheets, 1)}


def old_pages(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.svg") if _PAGE.fullmatch(path.name))

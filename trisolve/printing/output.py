"""Where printed sheets go: one PDF, or a folder of SVG pages."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from trisolve.errors import BadInput
from trisolve.export.sheet import Sheet
from trisolve.export.svg import to_svg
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


def svg_pages(sheets: Iterable[Sheet], count: int, folder: Path) -> Files:
    digits = max(3, len(str(count)))
    return {folder / f"page-{n:0{digits}}.svg": to_svg(sheet) for n, sheet in enumerate(sheets, 1)}


def old_pages(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.svg") if _PAGE.fullmatch(path.name))

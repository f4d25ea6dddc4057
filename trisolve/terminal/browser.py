"""Handing a puzzle over to the user's browser."""

import warnings
import webbrowser
from pathlib import Path
from tempfile import mkdtemp

from trisolve.api.puzzle import Puzzle
from trisolve.base.errors import BadInput, TrisolveWarning
from trisolve.files.writing import cache_folder, save_file
from trisolve.web.addresses import address_of
from trisolve.web.page import playable_page


def open_in_browser(puzzle: Puzzle) -> Path:
    """The page keeps its path from one time to the next, since a browser stores progress by the path."""
    page = playable_page(puzzle)
    try:
        path = save_file(cache_folder() / "pages" / address_of(puzzle), page, force=True)
    except (BadInput, RuntimeError):
        path = save_file(Path(mkdtemp(prefix="trisolve-")) / address_of(puzzle), page)
    if not webbrowser.open(path.absolute().as_uri()):
        warnings.warn("no browser could be started; open the page yourself", TrisolveWarning, stacklevel=2)
    return path

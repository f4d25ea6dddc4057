"""Choosing the language of what a solver reads."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from os import PathLike
from pathlib import Path

from trisolve.base.errors import BadInput, TrisolveWarning, quoted
from trisolve.base.messages import ENGLISH, Catalogue, speaking
from trisolve.base.text import plural
from trisolve.files.catalogues import read_catalogue
from trisolve.files.reading import FilePath
from trisolve.loader.registry import plugins

LANGUAGES = ("en", "de", "es", "fr")
FOLDER = Path(__file__).parents[1] / "data" / "locale"


@contextmanager
def in_language(language: FilePath | None) -> Iterator[None]:
    """Translate messages into one of the `LANGUAGES`, or by a `.po` file. None keeps the current one."""
    if language is None:
        yield
    else:
        with speaking(catalogue_of(language)):
            yield


def catalogue_of(language: FilePath) -> Catalogue:
    """A language's catalogue, with those that plugins bring for it. Warns if a user's is partial."""
    name = str(language).strip().lower()
    if name == "en":
        return ENGLISH
    if name in LANGUAGES:
        catalogue = _bundled(FOLDER / f"{name}.po")
    elif name.endswith((".po", ".pot")):
        catalogue = _users(language)
    else:
        raise BadInput(
            f"unknown language {quoted(str(language))}; choose {', '.join(LANGUAGES)} or a .po file"
        )
    entries = catalogue.entries
    for rules in (plugins().kinds | plugins().games).values():
        if not isinstance(rules.catalogues, str | PathLike):  # an older plugin may use the name otherwise
            continue
        if (path := Path(rules.catalogues) / f"{catalogue.locale}.po").is_file():
            entries = {**_bundled(path).entries, **entries}
    return catalogue._replace(entries=entries)


_bundled = cache(read_catalogue)


def _users(path: FilePath) -> Catalogue:
    catalogue = read_catalogue(path)
    # Each bundled language has every message.
    if missing := len(_bundled(FOLDER / "de.po").entries.keys() - catalogue.entries.keys()):
        text = f"{path} has no translation for {plural(missing, 'message')}, which will be in English"
        warnings.warn(text, TrisolveWarning, stacklevel=2)
    return catalogue

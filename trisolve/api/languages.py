"""Choosing the language of what a solver reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trisolve.base.errors import one_of
from trisolve.base.messages import ENGLISH, Catalogue, speaking
from trisolve.files.reading import FilePath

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
    return ENGLISH._replace(locale=one_of("language", str(language), LANGUAGES))

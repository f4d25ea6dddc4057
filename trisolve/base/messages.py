"""Text for a solver to read, which stays a key with arguments until it is shown.

A `Message` is a `str` that reads as English, so a program can use it as any other text. `translate` gives it
in the current language. Joining or slicing one gives plain English, so combine messages only as arguments,
or with `series` and `paragraph`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, Literal, NamedTuple

from trisolve.base.text import listed, sentences


class Catalogue(NamedTuple):
    """One language: each English key's translations, and the gettext formula that picks a plural."""

    locale: str = "en"
    entries: Mapping[str, Sequence[str]] = {}
    plurals: str = "n != 1"


ENGLISH = Catalogue()
_current: ContextVar[Catalogue] = ContextVar("catalogue", default=ENGLISH)


class Message(str):
    """English text that can word itself again in another language."""

    _word: Callable[..., str]
    _parts: tuple[Any, ...]

    def __new__(cls, word: Callable[..., str], *parts: Any) -> "Message":
        message = super().__new__(cls, word(ENGLISH, *parts))
        message._word, message._parts = word, parts
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self._word, *self._parts)


def msg(key: str, /, **arguments: object) -> str:
    """A message such as `msg("Card {number}", number=2)`. The key must be a literal, to be extracted.

    A sentence that starts with an argument gets a capital. Numbers are written as the language does.
    """
    return Message(_single, key, arguments)


def nmsg(one: str, many: str, n: int, /, **arguments: object) -> str:
    """A message whose wording depends on the number `{n}`: `nmsg("{n} line", "{n} lines", 3)`."""
    return Message(_plural, one, many, {**arguments, "n": n})


def series(items: Iterable[object], joint: Literal["and", "or"] = "and") -> str:
    """`a, b and c`, as a message."""
    return Message(_series, tuple(items), joint)


def paragraph(*texts: str) -> str:
    """Whole sentences one after another, as a message. Empty ones are left out."""
    return Message(_paragraph, *(sentence for text in texts for sentence in sentences_of(text)))


def first_that_fits(limit: int, *texts: str) -> str:
    """The first wording of at most `limit` characters in the language shown, or else the last."""
    return Message(_fitting, limit, *texts)


def sentences_of(text: str) -> list[str]:
    """The messages that a `paragraph` was made of. Plain text is split after its full stops."""
    if not isinstance(text, Message):
        return sentences(text)
    return list(text._parts) if text._word is _paragraph else [text]


def translate(text: str) -> str:
    """A message in the current language, as plain text. Any other text, such as a user's, is unchanged."""
    return _shown(_current.get(), text)


def current_catalogue() -> Catalogue:
    """For a worker process, which does not inherit the language."""
    return _current.get()


@contextmanager
def speaking(catalogue: Catalogue) -> Iterator[None]:
    """Make a language the current one."""
    token = _current.set(catalogue)
    try:
        yield
    finally:
        _current.reset(token)


def _shown(catalogue: Catalogue, value: object) -> str:
    if isinstance(value, Message) and catalogue.entries:
        return value._word(catalogue, *value._parts)
    if type(value) is not int and type(value) is not float:
        return str(value)
    if catalogue.locale == "en" or (type(value) is int and abs(value) < 1000):
        return f"{value:,}".removesuffix(".0")
    from babel.numbers import format_decimal

    return format_decimal(value, locale=catalogue.locale)


def _single(catalogue: Catalogue, key: str, arguments: Mapping[str, object]) -> str:
    return _filled(catalogue, catalogue.entries.get(key, (key,))[0], arguments)


def _plural(catalogue: Catalogue, one: str, many: str, arguments: Mapping[str, Any]) -> str:
    if forms := catalogue.entries.get(one):
        form = forms[min(_plural_rule(catalogue.plurals)(arguments["n"]), len(forms) - 1)]
    else:
        form = one if arguments["n"] == 1 else many
    return _filled(catalogue, form, arguments)


def _filled(catalogue: Catalogue, form: str, arguments: Mapping[str, object]) -> str:
    text = form.format_map({name: _shown(catalogue, value) for name, value in arguments.items()})
    is_sentence = form.startswith("{") and form.endswith((".", "!", "?"))
    return text[:1].upper() + text[1:] if is_sentence else text


def _series(catalogue: Catalogue, items: Sequence[object], joint: str) -> str:
    words = [_shown(catalogue, item) for item in items]
    if catalogue.locale == "en":
        return listed(words, joint)
    from babel.lists import format_list

    return format_list(words, "or" if joint == "or" else "standard", catalogue.locale)


def _paragraph(catalogue: Catalogue, *texts: str) -> str:
    return " ".join(_shown(catalogue, text) for text in texts)


def _fitting(catalogue: Catalogue, limit: int, *texts: str) -> str:
    wordings = (_shown(catalogue, text) for text in texts)
    return next((words for words in wordings if len(words) <= limit), None) or _shown(catalogue, texts[-1])


@cache
def _plural_rule(formula: str) -> Callable[[int], int]:
    from gettext import c2py

    return c2py(formula)

"""What can go wrong, in words meant for the user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class TrisolveError(Exception):
    """The base of every error that Trisolve raises on purpose."""

    exit_code = 2


class BadInput(TrisolveError, ValueError):
    """A file, option or argument is wrong."""


class PluginError(TrisolveError):
    """A plugin's own code failed."""


class FaultyProblem(PluginError):
    """An engine found a flaw in a problem. It cannot know whose, so its caller adds the plugin's name."""


class Unsolvable(TrisolveError):
    """The work needs a solution, and the puzzle is proved to have none."""

    exit_code = 1


class GaveUp(TrisolveError):
    """A time or effort limit ran out. The answer is unknown, which is not a no."""

    exit_code = 3


class Exhausted(GaveUp):
    """A batch found no more different puzzles, so running it again would get no further."""


class TrisolveWarning(UserWarning):
    """The work goes on, but the user should know."""


@contextmanager
def about(place: str) -> Iterator[None]:
    """Say where any bad input was found."""
    try:
        yield
    except BadInput as fault:
        raise BadInput(f"{place}: {fault}") from None


def require(holds: object, advice: str) -> None:
    """An assertion for the conformance suite, which `python -O` must not remove."""
    if not holds:
        raise AssertionError(advice)


def quoted(value: object) -> str:
    """A user's value, short and safe to print."""
    try:
        text = repr(value[:41] if isinstance(value, str | list) else value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    return text if len(text) <= 42 else text[:39] + "..."


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a misspelling of."""
    from difflib import get_close_matches

    by_case = {name.casefold(): name for name in known}
    close = get_close_matches(word[:60].casefold(), by_case, n=1)
    return by_case[close[0]] if close else None


def unknown(what: str, word: str, known: Iterable[str]) -> BadInput:
    """The error for a name that isn't among `known`. It offers the nearest, or a short list of all."""
    names = list(known)
    message = f"unknown {what} {quoted(word)}"
    if close := nearest(word, names):
        return BadInput(f"{message}; did you mean {close!r}?")
    if 0 < len(names) <= 12:
        return BadInput(f"{message}; choose from {', '.join(names)}")
    return BadInput(message)


def one_of(what: str, word: str, known: Iterable[str]) -> str:
    """The known name that `word` spells, in any letter case."""
    names = list(known)
    for name in names:
        if name.casefold() == str(word).strip().casefold():
            return name
    raise unknown(what, str(word), names)

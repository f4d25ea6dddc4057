"""Small pieces of English that messages and pages share."""

import re
from collections.abc import Iterable
from zlib import crc32

# Control characters, lone surrogates and the two code points that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def plural(count: int, noun: str, nouns: str = "") -> str:
    """`1 line`, `3 lines`."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    """`a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+", text.strip()) if sentence]


def printable(text: str) -> str:
    """One line of a user's text, with nothing left in it that could steer a terminal or break XML."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0].isspace() else "", text)


def digest(text: str) -> str:
    """Eight characters that tell texts apart, and are the same in every process."""
    return f"{crc32(text.encode(errors='replace')):08x}"

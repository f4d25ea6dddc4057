"""The lasting address of a puzzle's page. It is printed on paper, so the hash here must never change."""

import json
from base64 import b32encode
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from trisolve.api.puzzle import Puzzle
from trisolve.loader.registry import blame
from trisolve.web.listings import Address

_LETTERS = 12  # 60 bits: short enough for a small QR code, and too many to collide


def name_of(puzzle: Puzzle) -> str:
    """A name that depends only on the puzzle's kind and keys, and not on its title or `[generated]` table."""
    with blame(puzzle.kind):
        keys = _plain(puzzle.kind.write(puzzle.data))
    text = json.dumps([puzzle.kind.name, keys], separators=(",", ":"), default=str)
    return b32encode(sha256(text.encode()).digest()).decode().lower()[:_LETTERS]


def address_of(puzzle: Puzzle) -> str:
    """The path of the puzzle's page in a site's folder."""
    return Address(name_of(puzzle), None).page


def _plain(value: Any) -> Any:
    """Tables become sorted pairs. Empty keys are left out, so a kind can gain one and move no page."""
    if isinstance(value, Mapping):
        pairs = ((key, _plain(value[key])) for key in sorted(value))
        return [[key, entry] for key, entry in pairs if entry not in (None, [])]
    if isinstance(value, list | tuple):
        return [_plain(entry) for entry in value]
    return value

"""Where a game in progress is kept, so that it never takes another's place."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from trisolve.base.errors import BadInput
from trisolve.files.writing import save_file


class Slot:
    """A file to save in. It may be replaced only while it holds what it held when play began."""

    def __init__(self, path: Path, ours: bool = False) -> None:
        self.path = path
        self._held = _contents(path) if ours else None

    @property
    def resumed(self) -> bool:
        return self._held is not None

    def save(self, document: Mapping[str, Any]) -> Path:
        """Save under the slot's name or the next free one; if the folder fails, in a temporary one."""
        text = json.dumps(document) + "\n"
        try:
            if self.resumed and _contents(self.path) == self._held:
                return save_file(self.path, text, force=True)
            return save_file(next(path for path in self._names() if not path.exists()), text)
        except (BadInput, OSError) as fault:
            with suppress(BadInput, OSError):
                return save_file(Path(mkdtemp(prefix="trisolve-")) / self.path.name, text)
            raise BadInput(str(fault)) from None

    def _names(self) -> Iterator[Path]:
        yield self.path
        yield from (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None

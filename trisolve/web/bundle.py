"""Joining the script's modules into one, so that a page is a single file and the wheel needs no build."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_COMMENT = re.compile(r"^ *(/\*([^*]|\*(?!/))*\*/|//.*)\n", re.MULTILINE)


@cache
def script(entry: str) -> str:
    """A module of script/ after all that it imports. They share one scope, so no two may define one name."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for name in _IMPORT.findall(source):
                add((path.parent / name).resolve())
            sources[path] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))

    add((FOLDER / "script" / entry).resolve())
    return _squeezed("".join(sources.values()))


@cache
def asset(name: str) -> str:
    return _squeezed((FOLDER / "assets" / name).read_text(encoding="utf-8"))


def _squeezed(source: str) -> str:
    """Without comments that have lines to themselves, indentation or empty lines."""
    return re.sub(r"(?m)^\s+", "", _COMMENT.sub("", source))

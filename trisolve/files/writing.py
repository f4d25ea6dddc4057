"""Writing TOML, and saving files whole or not at all."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import time
from typing import Any

from trisolve.base.errors import BadInput
from trisolve.files.reading import FilePath
from trisolve.geometry.boards import write_drawing
from trisolve.geometry.grid import is_up

_WIDTH = 100


def to_toml(values: Mapping[str, Any], path: str = "") -> str:
    """TOML that a person could have typed. A mapping from cells to characters becomes a drawing."""
    lines, tables = [], []
    for key, value in values.items():
        name = _key(key)
        if isinstance(value, Mapping) and value and isinstance(next(iter(value)), tuple):
            lines += [] if is_up(min(value)) else ['first = "down"\n']
            drawing = write_drawing(value).replace("\\", "\\\\").replace('"', '\\"')
            lines.append(f'{name} = """\n{drawing}"""\n')
        elif isinstance(value, Mapping):
            body = to_toml(value, f"{path}{name}.")
            tables.append(body if body[:1] in ("", "\n") else f"\n[{path}{name}]\n{body}")
        elif isinstance(value, list | tuple) and value and all(isinstance(item, Mapping) for item in value):
            if not path and all(map(_is_small, value)):
                lines += [f"{name} = [\n", *(f"  {_inline(item)},\n" for item in value), "]\n"]
                continue
            tables += [f"\n[[{path}{name}]]\n{to_toml(item, f'{path}{name}.')}" for item in value]
        elif value is not None:
            lines.append(f"{name} = {_value(value, _WIDTH - len(name) - 3)}\n")
    return "".join(lines + tables)


def _is_small(table: Mapping[str, Any]) -> bool:
    """Whether a table is a clue on a cell or the like, which reads best on one line."""
    return "cell" in table and len(table) <= 3 and not any(isinstance(v, Mapping) for v in table.values())


def _inline(table: Mapping[str, Any]) -> str:
    pairs = (f"{_key(key)} = {_value(value)}" for key, value in table.items() if value is not None)
    return f"{{ {', '.join(pairs)} }}"


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _string(key)


def _value(value: Any, room: int = _WIDTH) -> str:
    if isinstance(value, str):
        return _string(value)
    if not isinstance(value, list | tuple):
        return json.dumps(value, default=str)
    items = [_value(item) for item in value]
    if len(line := f"[{', '.join(items)}]") <= room:
        return line
    rows = [" "]
    for item in items:
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append(" ")
        rows[-1] += f" {item},"
    return "[\n" + "\n".join(rows) + "\n]"


def _string(text: str) -> str:
    # Escape what TOML forbids, and the odd spaces that the reader would tidy away.
    literal = re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(text, ensure_ascii=False))
    return re.sub("[\x7f\u00a0\u2007\u202f]", lambda match: f"\\u{ord(match[0]):04x}", literal)


def save_file(path: FilePath, content: str | bytes, force: bool = False) -> Path:
    save_files({Path(path): content}, force)
    return Path(path)


def save_files(files: Mapping[Path, str | bytes], force: bool = False, sweep: bool = True) -> None:
    """Write all the files or, if one is in the way or the disk fails, none. Text is UTF-8.

    `sweep` removes the drafts that a killed process left beside them, which takes a listing of the folder.
    """
    for folder in {path.parent for path in files} if sweep else ():
        _remove_stale_drafts(folder)
    contents = {path: _as_bytes(body) for path, body in files.items()}
    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, content in contents.items():
            if _needs_writing(path, content, force):
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path] = path.with_name(f".trisolve-{os.getpid()}-{os.urandom(6).hex()}.part")
                drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        cause = "part of the path is a file" if isinstance(error, FileExistsError) else error.strerror
        raise BadInput(f"{path}: cannot write it: {str(cause or error).lower()}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _remove_stale_drafts(folder: Path) -> None:
    with suppress(OSError, ValueError):
        for draft in folder.glob(".trisolve-*.part"):
            if not _is_being_written(draft):
                draft.unlink()


def _is_being_written(draft: Path) -> bool:
    if not (writer := re.match(r"\.trisolve-(\d{1,9})-", draft.name)):
        return False
    if os.name == "nt":  # where signal 0 would end the process
        return time() - draft.stat().st_mtime < 60
    try:
        os.kill(int(writer[1]), 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def check_writable(path: Path, folder: bool) -> None:
    """Find what would stop the writing now, rather than after the long work."""
    try:
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"{path}: cannot write it: {str(cause).lower()}") from None
    if nearest == path and not folder:
        if path.is_dir():
            raise BadInput(f"{path}: cannot write it: it is a folder")
        nearest = path.absolute().parent
    if not nearest.is_dir():
        raise BadInput(
            f"{path}: cannot write it: {'it' if nearest == path else 'part of the path'} is a file"
        )
    if not os.access(nearest, os.W_OK):
        raise BadInput(f"{path}: cannot write it: permission denied")


def check_vacant(path: Path) -> None:
    if path.exists():
        raise BadInput(f"{path}: a different file is already there; choose another name, or give --force")


def holds(path: Path, content: str | bytes) -> bool:
    """Whether a plain file has just this in it."""
    content = _as_bytes(content)
    return path.stat().st_size == len(content) and path.read_bytes() == content


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def _needs_writing(path: Path, content: bytes, force: bool) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        raise BadInput(
            f"{path}: cannot write it: it is {'a folder' if path.is_dir() else 'not a plain file'}"
        )
    if holds(path, content):
        return False
    if not force:
        check_vacant(path)
    return True


def cache_folder() -> Path:
    """The user's folder for what can be made again. Raises `RuntimeError` if they have no home."""
    root = os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(root) / "trisolve"

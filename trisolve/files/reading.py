"""Text, TOML and JSON as people save them: any common encoding, line end or kind of space."""

import codecs
import json
import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from trisolve.base.errors import BadInput
from trisolve.base.limits import MAX_BYTES, MAX_NESTING

FilePath = str | PathLike[str]
T = TypeVar("T")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f]")
_ADVICE = {
    "Invalid value": "text needs quotes round it",
    "Unclosed array": "put commas between the entries, and quotes round any such as 012",
    "Expected newline": "write numbers without commas, and text in quotes",
    "Illegal character '\\n'": 'a drawing needs three quotes, """, at each end',
}
_CURLY_QUOTES = re.compile("[“”„‘’]")
# The TOML parser takes quadratic time over the parts of a dotted key.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}\.[ \t]*+){{{MAX_NESTING}}}", re.MULTILINE)
_BARE_SWITCH = re.compile(r"^([ \t]*+[\w-]++[ \t]*+=[ \t]*+)(true|false)\b", re.MULTILINE | re.IGNORECASE)


def read_text(path: FilePath, limit: int = MAX_BYTES, keep_spaces: bool = False) -> str:
    try:
        with Path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = "it is a folder" if Path(path).is_dir() else getattr(error, "strerror", None) or str(error)
        raise BadInput(f"{path}: cannot read it: {cause[0].lower()}{cause[1:]}") from None
    return decode(raw, str(path), limit, keep_spaces)


def decode(raw: bytes, source: str, limit: int = MAX_BYTES, keep_spaces: bool = False) -> str:
    if len(raw) > limit:
        raise BadInput(f"{source}: the file is over the limit of {limit // MAX_BYTES} MB")
    if raw.startswith((b"%PDF", b"\x89PNG")):
        raise BadInput(f"{source}: this is a {raw[1:4].decode()} for printing, which cannot be read back")
    if raw.startswith((b"{\\rtf", b"PK\x03\x04")):
        found = "rich text (RTF)" if raw.startswith(b"{") else "a word processor's file, or a zip"
        raise BadInput(f"{source}: this is {found}; save it as plain text")
    for encoding in _likely_encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy(text, keep_spaces)
    raise BadInput(f"{source}: this is not a text file; save it as UTF-8")


def _likely_encodings(raw: bytes) -> list[str]:
    if marked := [encoding for mark, encoding in _MARKS if raw.startswith(mark)]:
        return marked
    if b"\0" in raw[:2]:
        return ["utf-16-be" if raw[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]


def tidy(text: str, keep_spaces: bool = False) -> str:
    """The text with plain line ends and, unless no-break ones are meant, plain spaces."""
    text = re.sub("\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    return text if keep_spaces else _ODD_SPACES.sub(" ", text)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise _too_deep(source)
    try:
        return _within_depth(tomllib.loads(_BARE_SWITCH.sub(lambda m: m[1] + m[2].lower(), text)), source)
    except RecursionError:
        raise _too_deep(source) from None
    except BadInput:
        raise
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        number = int(line[1]) if line else text.rstrip().count("\n") + 1 if place else None
        raise _syntax_error("TOML", text, source, number, cause) from None


def parse_json(text: str, source: str) -> Any:
    """JSON, with the keys of its objects in lower case."""

    def lowered(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key.strip().lower() in table:
                raise BadInput(f"{source}: the key {key[:40]!r} is given twice in one object")
            table[key.strip().lower()] = value
        return table

    try:
        return _within_depth(json.loads(text, object_pairs_hook=lowered), source)
    except RecursionError:
        raise _too_deep(source) from None
    except json.JSONDecodeError as error:
        raise _syntax_error("JSON", text, source, error.lineno, error.msg) from None
    except BadInput:
        raise
    except ValueError as error:
        raise _syntax_error("JSON", text, source, None, str(error)) from None


def read_json(path: FilePath, limit: int = MAX_BYTES) -> Any:
    return parse_json(read_text(path, limit), str(path))


def _within_depth(document: T, source: str) -> T:
    layer: list[Any] = [document]
    for _ in range(MAX_NESTING):
        nests = [item for item in layer if isinstance(item, dict | list)]
        if not nests:
            return document
        layer = [child for item in nests for child in (item.values() if isinstance(item, dict) else item)]
    raise _too_deep(source)


def _too_deep(source: str) -> BadInput:
    return BadInput(f"{source}: it is nested too deeply; the limit is {MAX_NESTING} levels")


def _syntax_error(language: str, text: str, source: str, line: int | None, cause: str) -> BadInput:
    if line is None:
        return BadInput(f"{source}: a number has too many digits")
    if _CURLY_QUOTES.search("".join(text.split("\n")[line - 1 : line])):
        return BadInput(f'{source}, line {line}: it has curly quotes; type straight ones, like "this"')
    if text.lstrip().startswith("```"):
        return BadInput(f"{source}, line {line}: take out the lines of ``` that were copied with the text")
    if language == "TOML" and (other := re.match(r"\s*(<[?a-z]|\{|\[\s*\{)", text)):
        found = "SVG or XML" if "<" in other[1] else "JSON"
        return BadInput(f"{source}: this is {found}, where a TOML file is wanted")
    advice = next((f"; {advice}" for start, advice in _ADVICE.items() if cause.startswith(start)), "")
    return BadInput(f"{source}, line {line}: not valid {language}: {cause[0].lower()}{cause[1:100]}{advice}")

"""Reading a gettext `.po` file."""

import re
from collections.abc import Iterable
from gettext import c2py
from io import BytesIO
from string import Formatter
from typing import Any

from trisolve.base.errors import BadInput, quoted
from trisolve.base.messages import Catalogue
from trisolve.files.reading import FilePath, read_text, tidy

MAX_MESSAGE = 2_000  # characters
_LINE = re.compile(
    r'\s*+(?:#.*|(?:(msgctxt|msgid|msgid_plural|msgstr(?:\[\d\])?)\s++)?"(?:[^"\\]|\\.)*+"\s*)?'
)


def read_catalogue(path: FilePath) -> Catalogue:
    """Its finished translations. Raises `BadInput`, with the line, if any could not be shown."""
    from babel.messages.pofile import PoFileError, read_po

    # A no-break space is meant inside the quotes, as in French, and is a slip before them.
    text = re.sub(r'(?m)^[^"\n]*', lambda start: tidy(start[0]), read_text(path, keep_spaces=True))
    _check_lines(text, path)
    # The text is decoded already, whatever its header says.
    utf8 = re.sub(r"(?i)charset=[\w-]*", "charset=utf-8", text, count=1).encode()
    try:
        parsed = read_po(BytesIO(utf8), abort_invalid=True)
        plural = c2py(parsed.plural_expr)
        for count in (0, 1, 2, 5, 100):
            plural(count)
    except PoFileError as error:
        raise BadInput(f"{path}, line {error.lineno + 1}: not a valid entry of a catalogue") from None
    except (ValueError, LookupError, ArithmeticError, SyntaxError, RecursionError) as error:
        line = text.count("\n", 0, max(0, text.find("Plural-Forms"))) + 1
        raise BadInput(f"{path}, line {line}: the header is not valid: {str(error)[:80]}") from None
    entries = {}
    for message in parsed:
        keys, forms = _each(message.id), _each(message.string)
        if keys[0] and all(forms) and not message.fuzzy:
            if flaw := _flaw(keys, forms):
                raise BadInput(f"{path}, line {message.lineno}: the translation of {quoted(keys[0])} {flaw}")
            entries[keys[0]] = forms
    return Catalogue(str(parsed.locale or "en"), entries, parsed.plural_expr)


def _check_lines(text: str, path: FilePath) -> None:
    """Babel passes over a missing quote, or a key with no translation after it."""
    waiting, seen = 0, False  # the line of a key that has had no `msgstr` yet
    for number, line in enumerate(text.split("\n"), 1):
        if not (match := _LINE.fullmatch(line)):
            raise BadInput(
                f'{path}, line {number}: expected a comment, or msgid or msgstr with "quoted text"'
            )
        word = match[1] or ""
        if word == "msgid" and waiting:
            break
        if word == "msgstr" and not waiting:
            raise BadInput(f"{path}, line {number}: this msgstr follows no msgid")
        waiting = number if word == "msgid" else 0 if word.startswith("msgstr") else waiting
        seen |= word == "msgid"
    if waiting:
        raise BadInput(f"{path}, line {waiting}: this msgid has no msgstr")
    if not seen:
        raise BadInput(f"{path}, line 1: this is no catalogue, as it has no msgid")


def _each(value: Any) -> tuple[str, ...]:
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def _flaw(keys: tuple[str, ...], forms: tuple[str, ...]) -> str | None:
    try:
        wanted = _placeholders(keys)
        for form in forms:
            found = _placeholders([form])
            if len(form) > MAX_MESSAGE:
                return f"is over the limit of {MAX_MESSAGE:,} characters"
            if extra := found - wanted:
                return f"has the unknown placeholder {quoted(min(extra))}"
            if missing := wanted - found - ({"{n}"} if len(keys) > 1 else set()):  # a form may spell it out
                return f"lacks the placeholder {min(missing)}"
    except ValueError:
        return "has a brace that is not part of a placeholder"
    return None


def _placeholders(texts: Iterable[str]) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for text in texts
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }

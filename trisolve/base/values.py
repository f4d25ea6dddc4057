"""Numbers, switches and words, however people type them in files and options."""

import re
from datetime import date

from trisolve.base.errors import BadInput, quoted

_SWITCHES = {"true": True, "yes": True, "on": True, "1": True}
_SWITCHES |= {"false": False, "no": False, "off": False, "0": False}


def as_whole(name: str, value: object, low: int | None = None, high: int | None = None) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?(\d{1,30}|\d{1,3}([,_ ]\d{3}){1,9})", value.strip()):
        value = int(re.sub("[,_ ]", "", value.strip()))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, int) or isinstance(value, bool):
        raise BadInput(f"{name} must be a whole number, not {quoted(value)}")
    if abs(value) >= 10**30:
        raise BadInput(f"{name} has too many digits")
    if low is not None and value < low:
        raise BadInput(f"{name} must be at least {low:,}, not {value:,}")
    if high is not None and value > high:
        raise BadInput(f"{name} is {value:,}, and the limit is {high:,}")
    return value


def as_flag(name: str, value: object) -> bool:
    word = value.strip().lower() if isinstance(value, str) else quoted(value).lower()
    if word not in _SWITCHES:
        raise BadInput(f"{name} must be true or false, not {quoted(value)}")
    return _SWITCHES[word]


def as_text(name: str, value: object) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(as_whole(name, value))
    if not isinstance(value, str):
        raise BadInput(f"{name} must be text in quotes, not {quoted(value)}")
    return value


def days_from(first: date | str, count: int) -> list[date]:
    """So many days in a row, from a date or from `YYYY-MM-DD`."""
    try:
        start = date.fromisoformat(first.strip()) if isinstance(first, str) else first
        return [date.fromordinal(start.toordinal() + day) for day in range(count)]
    except ValueError:
        raise BadInput(f"a date is written YYYY-MM-DD, up to the year 9999, not {quoted(first)}") from None

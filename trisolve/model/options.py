"""A rule set's own options, which users give with `--set NAME=VALUE`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trisolve.base.errors import BadInput, one_of, quoted
from trisolve.base.values import as_flag, as_text, as_whole

Settings = Mapping[str, Any]  # each option's value, by name


@dataclass(frozen=True)
class Option:
    """An option's type is that of its default: text, a whole number, or true and false."""

    name: str
    default: str | int | bool
    help: str
    choices: Sequence[str] = ()
    low: int | None = None
    high: int | None = None

    def __post_init__(self) -> None:
        # A plain error, so that the report of it has the plugin's line.
        if flaw := self._flaw():
            raise ValueError(f"the option {quoted(self.name)} {flaw}")

    def _flaw(self) -> str | None:
        if not (isinstance(self.name, str) and re.fullmatch(r"\w[\w-]*", self.name)):
            return "needs a name made of letters, digits, - and _"
        if not isinstance(self.default, str | int):
            return "needs a default that is text, a whole number or a bool"
        if not isinstance(self.help, str):
            return "needs a line of help, after its default"
        if self.choices and not all(isinstance(word, str) for word in (self.default, *self.choices)):
            return "can have choices only of text; give a number low and high"
        if (self.low, self.high) != (None, None) and type(self.default) is not int:
            return "can have low and high only if its default is a whole number"
        try:
            self.read(self.default)
        except BadInput as fault:
            return f"refuses its own default: {fault}"
        return None

    @property
    def type(self) -> str:
        """What it takes, in words."""
        if isinstance(self.default, bool):
            return "true|false"
        if isinstance(self.default, int):
            low = "" if self.low is None else f" from {self.low}"
            return f"number{low}" + ("" if self.high is None else f" to {self.high}")
        return "|".join(self.choices) or "text"

    def read(self, value: object) -> str | int | bool:
        if isinstance(self.default, bool):
            return as_flag(self.name, value)
        if isinstance(self.default, int):
            return as_whole(self.name, value, self.low, self.high)
        words = value if isinstance(value, list | tuple) else [value]
        text = ",".join(as_text(self.name, word) for word in words)
        return one_of(self.name, text, self.choices) if self.choices else text


def settle(
    owner: str, options: Sequence[Option], given: Mapping[str, object] | None = None
) -> dict[str, Any]:
    """Every option's value: the one given, checked, or else its default."""
    by_name = {option.name.replace("_", "-"): option for option in options}
    settings = {option.name: option.default for option in options}
    for name, value in (given or {}).items():
        if not options:
            raise BadInput(f"unknown option {quoted(name)}; {owner} has no options")
        option = by_name[one_of(f"{owner} option", name.replace("_", "-"), by_name)]
        settings[option.name] = option.read(value)
    return settings

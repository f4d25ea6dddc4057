"""A rule set's own options, which users give with `--set NAME=VALUE`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trisolve.errors import BadInput, one_of, quoted
from trisolve.values import as_flag, as_text, as_whole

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

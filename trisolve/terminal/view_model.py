"""A game or a puzzle as the screen sees it, with nothing of the terminal in it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from trisolve.model.scene import Figure
from trisolve.terminal.poses import HandItem, Pose


class PanelLine(NamedTuple):
    """A line beside the board, with a number or a few words set against it on the right."""

    text: str
    right: str = ""
    tone: Literal["plain", "loud", "quiet"] = "plain"


class ViewModel(ABC):
    title: str
    rules: str

    @abstractmethod
    def board(self) -> Figure: ...

    @abstractmethod
    def items(self) -> Sequence[HandItem]:
        """What the person at the keyboard may look at and pick up."""

    @abstractmethod
    def waiting(self) -> str | None:
        """What to say instead, when nobody at the keyboard can move a piece now."""

    @abstractmethod
    def preview(self, item: HandItem, pose: Pose) -> str:
        """What a legal pose would do, or why an illegal one is illegal."""

    @abstractmethod
    def put(self, item: HandItem, pose: Pose) -> None:
        """Play a legal pose."""

    @abstractmethod
    def summary(self) -> Sequence[PanelLine]: ...

    @abstractmethod
    def history(self) -> Sequence[PanelLine]:
        """What has happened so far."""

    @abstractmethod
    def saved(self) -> Mapping[str, Any]:
        """The JSON to resume from."""

    def flips(self, items: Sequence[HandItem]) -> bool:
        """Whether there is any use in turning pieces over, to preview by those in hand."""
        return any(len(item.pose.cells) > 1 for item in items)

    @property
    def has_news(self) -> bool:
        """Whether the history has more than the rules, and so is read from its end."""
        return True

    @property
    def worth_saving(self) -> bool:
        return True

"""Random choices that repeat on every machine and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

SEEDS = 10**9  # drawn seeds stay short enough to read out


class Rng:
    """A random source named by its seed and any further words.

    Python promises a stable stream only for `random.random`, so everything here is built on that.
    Give it sequences, never sets: the order of a set of strings changes from process to process.
    """

    def __init__(self, *key: int | str) -> None:
        self._random = random.Random("/".join(map(str, key))).random

    def fraction(self) -> float:
        """From 0 up to, but not including, 1."""
        return self._random()

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        """`count` different items, or all of them if there are fewer."""
        return self.shuffled(items)[:count]


def fresh_seed() -> int:
    return random.SystemRandom().randrange(SEEDS)

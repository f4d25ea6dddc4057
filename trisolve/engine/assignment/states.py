"""The values that each site may still have, as one integer.

mask    a set of sites, with a bit for each
state   one mask for each value, end to end; 0 stands for a contradiction
"""

from collections.abc import Iterator


def members(mask: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest. Quick where they are few."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class States:
    """Reads and narrows the states of so many sites and values, which go by number."""

    def __init__(self, sites: int, values: int) -> None:
        self.everywhere = (1 << sites) - 1
        self.shifts = [value * sites for value in range(values)]
        self._copies = sum(1 << shift for shift in self.shifts)

    def bits(self, mask: int) -> int:
        """Every value of the sites."""
        return mask * self._copies

    def sites(self, bits: int) -> int:
        """The sites that have any of the bits."""
        mask = 0
        for shift in self.shifts:
            mask |= bits >> shift
        return mask & self.everywhere

    def open(self, state: int) -> int:
        """The sites with several values left."""
        once = twice = 0
        for shift in self.shifts:
            twice |= once & state >> shift
            once |= state >> shift
        return twice & self.everywhere

    def possible(self, state: int, value: int) -> int:
        return state >> self.shifts[value] & self.everywhere

    def certain(self, state: int, value: int) -> int:
        return self.possible(state, value) & ~self.open(state)

    def values(self, state: int, site: int) -> list[int]:
        return [value for value, shift in enumerate(self.shifts) if state >> shift + site & 1]

    def assign(self, state: int, mask: int, value: int) -> int:
        """Give the value to sites that can all still have it."""
        return state & ~(mask * self._copies) | mask << self.shifts[value]

    def eliminate(self, state: int, mask: int, value: int) -> int:
        """Take the value from sites that all have another left."""
        return state & ~(mask << self.shifts[value])

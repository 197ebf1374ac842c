"""The kinds of result that a row can give."""

from collections.abc import Iterable
from enum import Enum
from typing import TypeVar

E = TypeVar("E", bound=Enum)


class Kind(Enum):
    UNITS = "units"
    OFFICERS = "officers"
    COUNTERS = "counters"
    SKIRMISH = "skirmish"


ALL_KINDS = frozenset(Kind)


def members_named(choices: type[E], lists: Iterable[str]) -> frozenset[E]:
    """Reads lists of an enum's values, such as "units,counters". To name none is to name all."""
    names = " ".join(lists).lower().replace(",", " ").split()
    try:
        return frozenset(map(choices, names)) or frozenset(choices)
    except ValueError:
        known = ", ".join(each.value for each in choices)
        raise ValueError(f"choose from {known}, with commas between them.") from None

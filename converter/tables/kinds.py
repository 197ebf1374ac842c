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
    known = [each.value for each in choices]
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"there is no {unknown[0]!r}: choose from {', '.join(known)}.")
    return frozenset(map(choices, names)) or frozenset(choices)

"""The one list of the game systems that creatures may be written in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from converter.rules import acks, bridges, counters, gurps
from converter.rules.creature import Creature
from converter.rules.house_rules import HouseRules
from converter.rules.working import Working
from converter.tables.acks import ACKS
from converter.tables.gurps import GURPS
from converter.tables.kinds import Kind
from converter.tables.runequest import RUNEQUEST
from converter.tables.table import Table

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class GameSystem(Generic[R]):
    """A game's table, and the rules that convert its records. `usual` is its main result."""

    table: Table
    to_creature: Callable[[R, HouseRules, Working], Creature]
    to_counter: Callable[[R, HouseRules, Working], counters.Counter] | None = None
    usual: Kind = Kind.UNITS

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """What its rows give, the most usual first."""
        counter = (Kind.COUNTERS,) if self.to_counter else ()
        return tuple(dict.fromkeys((self.usual, Kind.UNITS, Kind.SKIRMISH, *counter)))


SYSTEMS: tuple[GameSystem[Any], ...] = (
    GameSystem(GURPS, gurps.to_creature, bridges.to_counter),
    GameSystem(RUNEQUEST, bridges.to_creature, counters.to_counter, usual=Kind.COUNTERS),
    GameSystem(ACKS, acks.to_creature),
)

SYSTEM_OF = {system.table: system for system in SYSTEMS}
CREATURE_TABLES = tuple(SYSTEM_OF)
# The more stats a table needs, the less likely a header is to suit it by chance.
STRICTEST_FIRST = tuple(sorted(CREATURE_TABLES, key=lambda table: -len(table.stats)))

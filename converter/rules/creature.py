"""The ACKS creature: what GURPS and ACKS rows both become on their way to being units."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from converter.rules.arithmetic import nearest
from converter.rules.dice import Roll
from converter.rules.terms import Formation, Mindless, Size, System

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class HitDice:
    """Hit dice, and the points of modifier that ACKS writes after them."""

    dice: Fraction
    modifier: int = 0

    @property
    def exact(self) -> Fraction:
        """A point of modifier is a quarter of a die."""
        return self.dice + Fraction(self.modifier, 4) if self.modifier else self.dice

    def __str__(self) -> str:
        if self.modifier:
            return f"{self.dice}{self.modifier:+}"
        quarters = max(1, nearest(self.dice * 4))
        if quarters < 4:
            return ("1/4", "1/2", "1-1")[quarters - 1]
        dice, points = divmod(quarters, 4)
        return f"{dice}+{points}" if points else str(dice)


@dataclass(frozen=True, slots=True)
class Company:
    """How creatures take the field, whichever game they come from. None leaves it to the rules."""

    count: int | None = None
    formation: Formation | None = None
    morale: int | Mindless | None = None
    undead: bool = False
    skirmish_count: int | None = None


@dataclass(frozen=True, slots=True)
class Creature:
    name: str
    source: System
    movement: int
    ac: int
    hd: HitDice
    throw: int
    attacks: tuple[Roll, ...]
    size: Size
    weapon: str
    shield: bool
    company: Company
    flying: bool = False


def fit_to_attacks(damages: Sequence[T], attacks: int, spare: T) -> tuple[T, ...]:
    """One damage for each attack: those past the last attack go, and `spare` fills any gap."""
    return (*damages[:attacks], *[spare] * (attacks - len(damages)))

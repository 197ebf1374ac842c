"""GURPS damage that comes from ST."""

from dataclasses import dataclass
from enum import Enum

from converter.rules.dice import Dice, Roll
from converter.rules.house_rules import HouseRules


class Stroke(Enum):
    THRUST = "thr"
    SWING = "sw"


@dataclass(frozen=True, slots=True)
class StrengthDamage:
    """A damage such as `sw+2`, which is not a roll until the ST is known."""

    stroke: Stroke
    adds: int = 0

    def at(self, st: int, rules: HouseRules) -> Roll:
        """Reduced Swing: a swing is the thrust of a somewhat stronger creature."""
        bonus = rules.swing_st_bonus if self.stroke is Stroke.SWING else 0
        return thrust(st + bonus).plus(self.adds)

    def __str__(self) -> str:
        return f"{self.stroke.value}{self.adds:+}" if self.adds else self.stroke.value


def thrust(st: int) -> Roll:
    """1d at ST 13, and a point for each 2 ST either way. The step after +2 is another die, −1."""
    points = (st - 13) // 2
    more_dice = max(0, (points + 1) // 4)
    return Roll((Dice(1 + more_dice, 6),), points - 4 * more_dice)

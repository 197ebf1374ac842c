"""GURPS damage that comes from ST."""

from dataclasses import dataclass
from enum import Enum

from converter.rules.dice import Dice, Roll
from converter.rules.house_rules import HouseRules
from converter.rules.terms import SwingTable


class Stroke(Enum):
    THRUST = "thr"
    SWING = "sw"


@dataclass(frozen=True, slots=True)
class StrengthDamage:
    """A damage such as `sw+2`, which is not a roll until the ST is known."""

    stroke: Stroke
    adds: int = 0

    def at(self, st: int, rules: HouseRules) -> Roll:
        is_swing = self.stroke is Stroke.SWING
        if rules.swing_table is SwingTable.BASIC_SET:
            return basic_set(st)[is_swing].plus(self.adds)
        # Reduced Swing: a swing is the thrust of a somewhat stronger creature.
        return thrust(st + rules.swing_st_bonus * is_swing).plus(self.adds)

    def __str__(self) -> str:
        return f"{self.stroke.value}{self.adds:+}" if self.adds else self.stroke.value


def thrust(st: int) -> Roll:
    """Gives the thrust: 1d at ST 13, and a point for each 2 ST either way."""
    return _stepped((st - 13) // 2)


def basic_set(st: int) -> tuple[Roll, Roll]:
    """Gives the Basic Set's thrust and swing, which go by fives from ST 40 and tens from 100."""
    if st <= 8:
        return thrust(st), _stepped((st - 11) // 2)
    if st <= 26:
        return thrust(st), _stepped(st - 10)
    if st < 45:
        return thrust(min(st, 40)), _stepped(16 + (min(st, 40) - 25) // 2)
    if st < 70:
        thrusting, swinging = ((16, 25), (18, 27), (20, 29), (23, 32), (25, 34))[(st - 45) // 5]
        return _stepped(thrusting), _stepped(swinging)
    points = 4 * (st // 10) + (2 if st % 10 >= 5 and st < 100 else 0)
    return _stepped(points), _stepped(points + 8)


def _stepped(points: int) -> Roll:
    """Gives the roll that is so many steps from 1d. The step after +2 is another die, −1."""
    more_dice = max(0, (points + 1) // 4)
    return Roll((Dice(1 + more_dice, 6),), points - 4 * more_dice)

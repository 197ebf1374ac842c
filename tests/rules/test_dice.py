from fractions import Fraction

import pytest

from converter.rules.dice import Dice, Roll


@pytest.mark.parametrize(
    ("roll", "written", "average", "maximum"),
    [
        (Roll((Dice(2, 6),), -1), "2d6-1", 6, 11),
        (Roll((Dice(1, 8), Dice(1, 4, -1)), 1), "1d8-1d4+1", 3, 8),
        (Roll((Dice(3, 6),), 1).times(2), "3d6×2+2", 23, 38),
        (Roll((Dice(1, 6),), 3).times(Fraction(1, 2)), "1d6×1/2+1", 2.75, 4),
        (Roll((Dice(1, 6),), 1).plus(2), "1d6+3", 6.5, 9),
        (Roll(), "0", 0, 0),
    ],
)
def test_a_roll_has_an_average_and_a_maximum(roll, written, average, maximum):
    assert (str(roll), roll.average, roll.maximum) == (written, average, maximum)


def test_a_multiplier_takes_in_the_adds():
    assert Roll((Dice(1, 6),), 3).times(2).average == 2 * (3.5 + 3)

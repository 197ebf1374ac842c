import pytest

from converter.rules.house_rules import HouseRules
from converter.rules.strength import StrengthDamage, Stroke
from converter.rules.terms import SwingTable

RULES = HouseRules(swing_table=SwingTable.BASIC_SET)

# The thrust and swing from each ST. Past 100, each full 10 ST is another die.
# fmt: off
BASIC_SET = {
    1: "1d-6/1d-5", 3: "1d-5/1d-4", 5: "1d-4/1d-3", 7: "1d-3/1d-2", 9: "1d-2/1d-1",
    10: "1d-2/1d", 11: "1d-1/1d+1", 12: "1d-1/1d+2", 13: "1d/2d-1", 14: "1d/2d",
    15: "1d+1/2d+1", 16: "1d+1/2d+2", 17: "1d+2/3d-1", 18: "1d+2/3d", 19: "2d-1/3d+1",
    20: "2d-1/3d+2", 21: "2d/4d-1", 22: "2d/4d", 23: "2d+1/4d+1", 24: "2d+1/4d+2",
    25: "2d+2/5d-1", 26: "2d+2/5d", 27: "3d-1/5d+1", 29: "3d/5d+2", 31: "3d+1/6d-1",
    33: "3d+2/6d", 35: "4d-1/6d+1", 37: "4d/6d+2", 39: "4d+1/7d-1", 45: "5d/7d+1",
    50: "5d+2/8d-1", 55: "6d/8d+1", 60: "7d-1/9d", 65: "7d+1/9d+2", 70: "8d/10d",
    75: "8d+2/10d+2", 80: "9d/11d", 85: "9d+2/11d+2", 90: "10d/12d", 95: "10d+2/12d+2",
    100: "11d/13d", 110: "12d/14d", 120: "13d/15d",
}
# fmt: on


def thrust_and_swing(strength, adds=0):
    rolls = (StrengthDamage(each, adds).at(strength, RULES) for each in Stroke)
    return "/".join(map(str, rolls)).replace("d6", "d")


@pytest.mark.parametrize(("start", "row"), BASIC_SET.items())
def test_a_row_of_the_basic_set_holds_until_the_next(start, row):
    end = min((each for each in BASIC_SET if each > start), default=start + 10)
    assert {thrust_and_swing(strength) for strength in range(start, end)} == {row}


def test_a_weapons_adds_go_on_top_of_either_table():
    assert thrust_and_swing(55, adds=2) == "6d+2/8d+3"
    assert str(StrengthDamage(Stroke.SWING, 2).at(10, HouseRules())) == "1d6+2"

from fractions import Fraction

import pytest

from converter.rules.chances import chance, to_level
from converter.rules.house_rules import HouseRules


@pytest.mark.parametrize(("level", "ways"), [(2, 0), (3, 1), (10, 108), (16, 212), (18, 212)])
def test_the_chance_of_a_level_on_3d6(level, ways):
    assert chance(level) == Fraction(ways, 216)


@pytest.mark.parametrize(
    ("percent", "level"),
    # Levels 14, 15 and 16 are 90.7%, 95.4% and 98.1%.
    [(93, 14), (94, 15), (96, 15), (97, 16), (110, 17)],
)
def test_a_percentage_takes_the_nearest_level_and_one_for_each_full_ten_over(percent, level):
    assert to_level(Fraction(percent), HouseRules()) == level

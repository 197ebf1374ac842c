import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.rules import gurps
from converter.rules.arithmetic import nearest
from converter.rules.house_rules import HouseRules
from converter.rules.strength import StrengthDamage, Stroke
from converter.rules.terms import Size
from converter.rules.working import Assumptions
from tests.helpers import CORPUS

RULES = HouseRules()


@given(st.fractions(-1000, 1000))
def test_nearest_is_within_a_half_and_sends_halves_up(value):
    assert Fraction(-1, 2) < nearest(value) - value <= Fraction(1, 2)


@pytest.mark.parametrize(
    ("move", "feet"),
    {0: 0, 1: 60, 2: 60, 3: 90, 4: 90, 5: 120, 7: 120, 8: 150, 9: 180, 12: 240}.items(),
)
def test_movement(move, feet):
    assert gurps.movement(gurps.Move(move), RULES) == feet


def test_enhanced_move_is_the_mean_rounded_down():
    assert gurps.movement(gurps.Move(8, 16), RULES) == 240
    assert gurps.movement(gurps.Move(5, 10), RULES) == 120


@pytest.mark.parametrize(
    ("dr", "shield", "dodge", "ac"),
    [(0, False, 8, 0), (1, False, 8, 1), (3, True, 7, 3), (0, False, 3, 0), (4, True, 11, 4)],
)
def test_armor_class(dr, shield, dodge, ac):
    assert gurps.armor_class(dr, shield, dodge) == ac


@pytest.mark.parametrize(
    ("strength", "shown"),
    {
        18: "2+2",
        11: "1+1",
        14: "1+3",
        10: "1",
        9: "1-1",
        8: "1/2",
        7: "1/2",
        6: "1/4",
        0: "1/4",
    }.items(),
)
def test_hit_dice_are_shown_to_the_nearest_quarter(strength, shown):
    assert str(gurps.hit_dice(strength, RULES)) == shown


def test_hit_dice_stay_exact_and_never_fall_under_a_quarter():
    assert gurps.hit_dice(18, RULES).dice == Fraction("2.6")
    assert gurps.hit_dice(2, RULES).dice == Fraction(1, 4)


def test_throw_rounds_the_whole_up_once():
    # 17 − 1.6 − 5.5 is 9.9. Rounding the parts first would give 9 or 11.
    assert gurps.attack_throw(Fraction("1.6"), 11) == 10


@pytest.mark.parametrize(
    ("feet", "size"),
    {
        "2": "Small",
        "2.1": "Man-sized",
        "8": "Man-sized",
        "8.1": "Large",
        "12": "Large",
        "12.1": "Huge",
        "20": "Huge",
        "20.1": "Gigantic",
        "31.9": "Gigantic",
        "32": "Colossal",
    }.items(),
)
def test_size_by_height(feet, size):
    assert gurps.size(Fraction(feet), None, RULES) is Size(size)


@pytest.mark.parametrize(
    ("sm", "size"),
    {
        None: "Man-sized",
        -9: "Small",
        -3: "Small",
        -2: "Man-sized",
        0: "Man-sized",
        1: "Large",
        2: "Huge",
        3: "Gigantic",
        4: "Gigantic",
        5: "Colossal",
    }.items(),
)
def test_size_by_sm(sm, size):
    assert gurps.size(None, sm, RULES) is Size(size)


def test_height_wins_until_sm_is_two_categories_away():
    working = Assumptions()
    assert gurps.size(Fraction(7), 1, RULES, working) is Size.MAN_SIZED  # the source's gnoll
    assert working.assumptions == []
    assert gurps.size(Fraction(7), 2, RULES, working) is Size.HUGE
    assert "went by SM" in working.assumptions[0].text


@pytest.mark.parametrize(
    ("strength", "thrust", "swing"),
    [(1, "1d6-6", "1d6-5"), (10, "1d6-2", "1d6"), (18, "1d6+2", "2d6"), (27, "3d6-1", "3d6")],
)
def test_thrust_and_reduced_swing(strength, thrust, swing):
    assert str(StrengthDamage(Stroke.THRUST).at(strength, RULES)) == thrust
    assert str(StrengthDamage(Stroke.SWING).at(strength, RULES)) == swing


@pytest.mark.skipif(not CORPUS.exists(), reason="the corpus is not beside this checkout")
def test_thrust_and_swing_agree_with_gcs():
    files = sorted((CORPUS / "gcs").glob("*.gcs"))
    assert files
    for file in files:
        sheet = json.loads(file.read_text(encoding="utf-8"))
        (attribute,) = (each for each in sheet["attributes"] if each["attr_id"] == "st")
        strength = attribute.get("calc", {}).get("value", 0)
        strength += sheet["calc"].get("striking_st_bonus", 0)
        for stroke in Stroke:
            ours = str(StrengthDamage(stroke).at(strength, RULES)).replace("d6", "d")
            assert ours == sheet["calc"][stroke.name.lower()], file.name


def test_house_rules_reach_the_arithmetic():
    assert gurps.hit_dice(2, HouseRules(least_hd=Fraction(1, 2))).dice == Fraction(1, 2)
    assert gurps.movement(gurps.Move(9), HouseRules(feet_per_fast_move=30)) == 270

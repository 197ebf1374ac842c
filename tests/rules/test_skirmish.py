"""What a skirmish unit takes from its missile, its mount and its overrides."""

import pytest

from converter.rules.terms import Stat
from tests.helpers import ORCS, SPEARMEN, stats

WOLF = {"Name": "Wolf", "Movement": "180'", "AC": 6, "HD": "2+2", "Damage": "1d8"}


def test_a_missile_has_its_own_throw_multiplier_and_die():
    # The throws are 17 − 1 − 5 and 17 − 1 − 7.
    unit = stats("skirmish", SPEARMEN | {"Missile Skill": 14, "Missile Damage": "2d"})
    assert (str(unit.melee), str(unit.missile)) == ("9 ×1, d6", "11 ×2, d12")
    assert stats("skirmish", SPEARMEN).missile is None


def test_cavalry_counts_the_hit_dice_and_attacks_of_both_but_the_riders_throw_and_die():
    unit = stats("skirmish", ORCS | {"Mount": "Wolf"}, WOLF)
    assert (unit.hp, unit.ac, str(unit.melee)) == (60, 5, "10 ×2, d6")


def test_only_the_overrides_of_ac_and_throw_carry_over():
    unit = stats("skirmish", ORCS | {"Override AC": 7, "Override Throw": 4, "Override HP": 99})
    assert (unit.ac, unit.melee.base_damage, unit.hp) == (7, 16, 20)
    assert unit.overridden == (Stat.AC, Stat.THROW)


@pytest.mark.parametrize(("damage", "arms"), [("1d4+1/1d4+1", "10 ×1, d4"), ("8", "10 ×1, d8")])
def test_five_points_are_not_six_and_a_fixed_damage_has_a_die(damage, arms):
    assert str(stats("skirmish", ORCS | {"Damage": damage}).melee) == arms


@pytest.mark.parametrize(("cell", "undead"), [("yes", True), (None, False)])
def test_the_undead_stay_undead(cell, undead):
    assert stats("skirmish", ORCS | {"Undead": cell}).undead is undead

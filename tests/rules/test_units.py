"""Rows to D@W units, skirmish units and officers. Expected figures are worked from the rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.rules.house_rules import HouseRules
from converter.rules.terms import Mindless, Stat
from converter.rules.unit_formulas import move_in_hexes
from tests.helpers import LUCIUS, OGRES, ORCS, SPEARMEN, problems, stats


@pytest.mark.parametrize(
    ("feet", "hexes"),
    {0: "0/0/0", 9: "1/1/1", 60: "1/2/3", 90: "2/3/4", 120: "2/4/6", 150: "3/5/7"}.items(),
)
def test_move_in_hexes(feet, hexes):
    assert str(move_in_hexes(feet, HouseRules())) == hexes


@pytest.mark.parametrize(
    ("size", "count", "attacks"),
    [
        # With 9 damage and 1.35 attacks each: count × 2.7 / size factor.
        ("Small", 120, 5),
        ("Man-sized", 120, 5),
        ("Large", 60, 4),
        ("Huge", 20, 2),
        ("Gigantic", 5, 1),
        ("Colossal", 1, 1),
    ],
)
def test_size_sets_the_count_and_size_factor(size, count, attacks):
    unit = stats("units", {**ORCS, "Size": size, "Damage": "2d8"})
    assert (unit.count, unit.attacks) == (count, attacks)


@pytest.mark.parametrize(
    ("hd", "attacks"),
    {
        "1": 135,
        "1+1": 150,
        "2": 150,
        "2+1": 165,
        "3+1": 185,
        "4+1": 210,
        "5+1": 240,
        "6+1": 275,
        "7+1": 315,
        "8+1": 370,
        "9+1": 433,
        "10": 433,
        "10+1": 515,
    }.items(),
)
def test_cleave(hd, attacks):
    # 6,000 men who deal 4.5 make 100 × (1 + cleave) attacks.
    row = {**ORCS, "HD": hd, "Damage": "1d8", "Size": "Man-sized", "Count": 6000}
    assert stats("units", row).attacks == attacks


def test_unit_hp_goes_to_the_nearest_with_halves_to_even_and_is_at_least_one():
    assert stats("units", {**ORCS, "HD": "1/2", "Count": 75}).hp == 2
    assert stats("units", {**ORCS, "HD": "1/2", "Count": 105}).hp == 4
    assert stats("units", {**ORCS, "HD": "1/4", "Count": 1}).hp == 1


def test_each_attacks_damage_is_at_least_one():
    # 6,000 × 2.35 × (1 + 3.5) / 2 / 270 = 117.5
    assert stats("units", {**SPEARMEN, "Damage": "1d-5, 1d", "Count": 6000}).attacks == 118


@pytest.mark.parametrize(
    ("hd", "throw"),
    {
        "1 hp": 10,
        "1-1": 10,
        "1": 10,
        "1+1": 9,
        "2": 9,
        "4+1": 6,
        "5+5": 5,
        "7": 4,
        "7+1": 3,
        "9": 3,
        "10": 2,
        "11": 2,
        "11+1": 1,
        "21": -3,
        "22": -4,
        "36": -4,
    }.items(),
)
def test_acks_throw_by_hd(hd, throw):
    assert stats("units", {**ORCS, "HD": hd}).throw == throw


def test_a_given_throw_wins_even_if_it_is_zero():
    assert stats("units", {**ORCS, "Throw": "0+"}).throw == 0


@pytest.mark.parametrize(
    ("hd", "size", "notes"),
    [("3+3", "Man-sized", 0), ("4", "Large", 1), ("9", "Huge", 1), ("15", "Gigantic", 1)],
)
def test_acks_size_by_hd(hd, size, notes):
    assert stats("units", {**ORCS, "HD": hd}).size.value == size
    assert len(problems({**ORCS, "HD": hd})) == notes


@pytest.mark.parametrize(
    ("cells", "formation"),
    [
        ({}, "LF"),
        ({"Weapon": "Shortsword"}, "LF"),
        ({"Weapon": "Spiked club"}, "LF"),
        ({"Weapon": "Horn bow"}, "LF"),
        ({"Shield": "x"}, "FF"),
        ({"Weapon": "Halberd"}, "FF"),
        ({"Weapon": "Two-Handed Sword"}, "FF"),
        ({"Weapon": "Claws", "Shield": "yes"}, "IF"),
        ({"Attacks": "3 (2claws, bite)"}, "IF"),
        ({"Attacks": "1 (weapon or bite)"}, "LF"),
        ({"Size": "Large", "Shield": "yes"}, "IF"),
        ({"Size": "Large", "Formation": "formed foot"}, "FF"),
        ({"Other Movement": "Fly 180'"}, "Flyer"),
        ({"Movement": "-", "Other Movement": "Fly 180' (60')"}, "Flyer"),
        ({"Movement": "-", "Other Movement": "Swim 180'"}, "LF"),
    ],
)
def test_formation(cells, formation):
    assert stats("units", ORCS | cells).formation.value == formation


@pytest.mark.parametrize(
    ("cell", "morale"),
    [(None, 0), (0, 0), ("−1", -1), ("+2 (0)", 2), ("N/A", Mindless.MINDLESS)],
)
def test_morale(cell, morale):
    assert stats("units", {**ORCS, "Morale": cell}).morale == morale


@pytest.mark.parametrize(
    ("attacks", "damage", "same_as"),
    [
        ("3", "1d4/1d8", "1d4/1d8/1d4"),
        ("1 (slam)", "1d4/2d6", "1d4"),
        ("5 (bite, 4 feelers)", "2d8/1d4 (each feeler)", "2d8/1d4/1d4/1d4/1d4"),
        ("2 claws, 1 bite", "1d4 per claw/1d8", "1d4/1d4/1d8"),
        ("2 (bite, gaze)", "1d10/petrify", "1d10"),
        ("2 (beak, petrify)", "1d6, petrify", "1d6"),
        ("1 weapon + 1 gaze", "1d6", "1d6"),
        ("2 (bite)", "1d4, poison", "1d4/1d4"),
        ("3 (2 claws, bite, paralysis)", "1d3/1d3/1d6", "1d3/1d3/1d6"),
        ("4 (spines)", "1d4x4 (each spine), poison", "1d4/1d4/1d4/1d4"),
        ("1", "1d6x10", "10d6"),
        ("2 or 1 (2 tusks or trample)", "2d4/2d4 or 4d8", "2d4/2d4"),
        ("1 or 2", "by weapon or 1d8/1d8", "1d8/1d8"),
        ("1 (leg or bite)", "0 or 2d8", "2d8"),
    ],
)
def test_acks_attacks_and_damage_together(attacks, damage, same_as):
    row = {**ORCS, "Count": 100_000}
    printed = stats("units", {**row, "Attacks": attacks, "Damage": damage})
    assert printed.attacks == stats("units", {**row, "Damage": same_as}).attacks


def test_gurps_damages_count_as_attacks_unless_attacks_says_otherwise():
    row = {**SPEARMEN, "Damage": "1d+1 cut, 1d+1 cut, 1d+2 pi+", "Count": 2700}
    assert stats("units", row).attacks == 162  # 10 × 3.35 × 14.5 / 3
    assert stats("units", {**row, "Attacks": 2}).attacks == 106  # 10 × 2.35 × 4.5
    assert "Attacks is 2 but Damage lists 3" in problems({**row, "Attacks": 2})[0][2]


def test_of_two_ways_to_use_a_weapon_the_harder_counts():
    # At ST 18, thr+1 is 1d+3 and sw+1 is 2d+1.
    assert stats("skirmish", {**OGRES, "Damage": "thr+1 imp or sw+1 cut"}).melee.die == 12


@pytest.mark.parametrize(
    ("damage", "multiplier", "die"),
    [
        ("1d10+1", 1, 10),
        ("1d10+2", 2, 10),
        ("1d4/1d4/1d8", 1, 8),
        ("1d6/1d6", 2, 6),
        ("1d4/2d6", 2, 12),
        ("2d6/1d12", 3, 12),
        ("3d6", 2, 12),
        ("4d6", 2, 20),
        ("2d4", 1, 8),
        ("1d4+4/1d8", 2, 4),
        ("1", 1, 2),
    ],
)
def test_skirmish_multiplier_and_die(damage, multiplier, die):
    unit = stats("skirmish", {**ORCS, "Damage": damage})
    assert (unit.melee.multiplier, unit.melee.die) == (multiplier, die)


@pytest.mark.parametrize(
    ("hd", "count", "hp"), [("4+1", 20, 80), ("1-1", 20, 20), ("1/2", 20, 10), ("1/4", 5, 2)]
)
def test_skirmish_hit_points(hd, count, hp):
    assert stats("skirmish", {**ORCS, "HD": hd, "Skirmish Count": count}).hp == hp


@pytest.mark.parametrize(
    ("skills", "expected"),
    [
        ({"Leadership": 0, "Strategy": 0, "IQ": 20}, (0, -3, 0)),
        ({"Leadership": 11, "Strategy": 5}, (5, -1, 3)),
        ({"Leadership": 12, "IQ": 14}, (6, 1, 4)),
        ({"Strategy": 12, "IQ": 14}, (4, 3, 3)),
        ({"Leadership": None, "IQ": 3}, (0, -3, 0)),
    ],
)
def test_officers(skills, expected):
    officer = stats("officers", {"Name": "Chief", **skills})
    assert (officer.leadership, officer.strategy, officer.morale) == expected


@given(st.integers(0, 999), st.integers(0, 49), st.integers(0, 999))
def test_a_better_creature_never_makes_a_worse_unit(strength, skill, dr):
    row = {**SPEARMEN, "Damage": "sw+1"}
    unit = stats("units", {**row, "ST": strength, "Skill": skill, "DR": dr})
    better = stats("units", {**row, "ST": strength + 1, "Skill": skill + 1, "DR": dr + 1})
    assert better.hp >= unit.hp
    assert better.ac >= unit.ac
    assert better.throw <= unit.throw


def test_a_size_in_words_wins_over_height():
    assert stats("units", {**OGRES, "Size": "Huge"}).count == 20


@pytest.mark.parametrize(
    ("reach", "line"),
    [
        (None, "2 at 10+"),
        (5, "2 at 10+, 1 hex"),
        (30, "2 at 10+, 2 hexes"),
        ("x15/x20", "2 at 10+, 8 hexes"),
    ],
)
def test_the_missile_line(reach, line):
    # 120 × 1.35 × 3.5 / 270 is 2.1, and the throw is 17 − 1 − 6.
    row = {**SPEARMEN, "Missile Skill": 12, "Missile Damage": "1d", "Range": reach}
    assert str(stats("units", row).missile) == line


def test_cavalry_takes_its_size_move_and_charge_from_the_mount():
    horse = {**ORCS, "Name": "Horse", "Movement": "180'", "HD": 3, "Damage": "2d8", "Size": "Large"}
    unit = stats("units", {**ORCS, "AC": 6, "Mount": "Horse"}, horse)
    assert (unit.size.value, unit.count, str(unit.move)) == ("Large", 60, "3/6/9")
    assert (unit.ac, str(unit.hd), unit.hp, unit.throw, unit.attacks) == (6, "1", 8, 10, 2)
    assert str(unit.charge) == "5 at 8+"  # 60 × 1.65 × 9 / 180 = 4.95


def test_a_mounts_override_carries_over_with_a_note():
    rows = {**ORCS, "Mount": "Horse"}, {**ORCS, "Name": "Horse", "Override Throw": 4}
    assert stats("units", *rows).charge.throw == 4
    assert problems(*rows) == [("note", "F2", "The mount's Throw is overridden")]


def test_an_override_replaces_that_one_figure():
    unit = stats("units", {**ORCS, "Override HD": "4+1"})
    assert (str(unit.hd), unit.hp, unit.throw, unit.overridden) == ("4+1", 8, 10, (Stat.HD,))


@pytest.mark.parametrize(
    ("kind", "row", "source", "is_bridged"),
    [
        *((kind, ORCS, "ACKS", False) for kind in ("units", "skirmish")),
        *((kind, OGRES, "GURPS", False) for kind in ("units", "skirmish")),
        *((kind, LUCIUS, "RuneQuest", True) for kind in ("units", "skirmish")),
        ("counters", OGRES, "GURPS", True),
        ("counters", LUCIUS, "RuneQuest", False),
    ],
)
def test_a_result_keeps_its_name_side_and_game(kind, row, source, is_bridged):
    made = stats(kind, {**row, "Side": "Red"})
    assert (made.name, made.side, made.source) == (row["Name"], "Red", source)
    assert made.is_bridged is is_bridged


def test_an_officer_keeps_its_side():
    chief = {"Name": "Chief", "Leadership": 9, "IQ": 9, "Side": "Red"}
    assert stats("officers", chief).side == "Red"


@pytest.mark.parametrize(("rider", "mount"), [(ORCS, LUCIUS), (LUCIUS, ORCS)])
def test_cavalry_rests_on_a_bridge_if_rider_or_mount_does(rider, mount):
    assert stats("units", {**rider, "Mount": mount["Name"]}, mount).is_bridged is True

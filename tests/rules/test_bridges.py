from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.rules import bridges, gurps
from converter.rules.chances import to_level, to_percent
from converter.rules.dice import Dice, Roll
from converter.rules.house_rules import HouseRules
from converter.rules.working import FullWorking
from tests.helpers import LUCIUS, OGRES, SPEARMEN, grid, problems, read_book, stats, write_book

RULES = HouseRules()


@pytest.mark.parametrize(
    ("percent", "level"), [(0, 3), (50, 10), (75, 12), (90, 14), (100, 16), (109, 16), (130, 19)]
)
def test_a_percentage_as_a_level(percent, level):
    assert to_level(Fraction(percent), RULES) == level


@pytest.mark.parametrize(("level", "percent"), [(2, 0), (8, 26), (11, 63), (16, 98), (18, 118)])
def test_a_level_as_a_percentage(level, percent):
    assert to_percent(level, RULES) == percent


@given(st.integers(6, 15))
def test_a_skill_taken_across_and_back_is_unchanged(level):
    assert to_level(Fraction(to_percent(level, RULES)), RULES) == level


@given(st.integers(0, 499), st.integers(1, 100))
def test_more_runequest_skill_never_worsens_a_throw(percent, more):
    worse, better = (
        stats("units", {**LUCIUS, "Melee": f"{min(500, p)}%"}) for p in (percent, percent + more)
    )
    assert better.throw <= worse.throw


@given(
    st.sampled_from([("ST", "hp", 1), ("Skill", "throw", -1), ("DR", "ac", 1)]),
    st.integers(0, 40),
    st.integers(1, 10),
    st.sampled_from([SPEARMEN, OGRES]),
)
def test_a_better_gurps_figure_never_gives_a_worse_unit(pair, value, more, row):
    column, stat, sign = pair
    worse, better = (
        getattr(stats("units", {**row, column: v}), stat) for v in (value, value + more)
    )
    assert sign * better >= sign * worse


def test_lucius_as_a_unit_and_a_skirmish_unit():
    # ST 10, skill 10, DR 4 and a shield. 1d8+1+1d6 averages 9, and the bow's 38% is level 9.
    unit = stats("units", LUCIUS)
    assert (str(unit.move), unit.formation.value, unit.ac, str(unit.hd)) == ("2/4/6", "FF", 3, "1")
    assert (unit.hp, unit.throw, unit.attacks, str(unit.missile)) == (8, 11, 5, "3 at 12+")
    skirmish = stats("skirmish", {**LUCIUS, "Bladesharp": 8})
    assert (
        skirmish.hp,
        skirmish.melee.base_damage,
        skirmish.melee.multiplier,
        skirmish.melee.die,
    ) == (20, 9, 2, 12)


@pytest.mark.parametrize(
    ("move", "edition", "hexes"),
    [
        *(
            (3, "RQ3", "2/4/6"),
            (12, "rqg", "3/5/7"),
            (6, "BRP", "2/3/4"),
            ("12m", "Mythras", "4/7/10"),
        ),
        *(("20'", "Mythras", "2/4/6"), ("Swim 14 Walk 2", "BRP", "1/2/3"), (None, None, "2/4/6")),
    ],
)
def test_move_goes_by_the_edition(move, edition, hexes):
    assert str(stats("units", {**LUCIUS, "Move": move, "Edition": edition}).move) == hexes


def test_a_move_with_no_edition_is_left_empty_with_a_note(muster):
    write_book(Troops=grid({**LUCIUS, "Move": 8}))
    run = muster("convert", "army.xlsx", "--json")
    assert (run.status, run.json["units"][0]["move"]) == (0, None)
    assert "Fill in Edition" in run.json["problems"][0]["message"]
    write_book("rules.xlsx", Rules=[["Rule", "Value"], ["RuneQuest edition", "RQ3"]])
    ruled = muster("convert", "army.xlsx", "--json", "--rules", "rules.xlsx")
    assert (ruled.json["units"][0]["move"], ruled.json["problems"]) == ("5/9/13", [])
    assert problems({**LUCIUS, "Move": 8, "Edition": "RQ9"})[0][0] == "error"


@pytest.mark.parametrize(
    ("cells", "size"),
    [
        *(({"SIZ": 23}, "Man-sized"), ({"SIZ": 24}, "Large"), ({"SIZ": 57}, "Huge")),
        *(({"SIZ": 74}, "Colossal"), ({"SIZ": 74, "Height": 9}, "Large")),
    ],
)
def test_size_goes_by_height_or_siz(cells, size):
    assert stats("units", {**LUCIUS, **cells}).size.value == size


@pytest.mark.parametrize(
    ("row", "face"),
    [
        # Parry 8 is 26%, and Dodge 7 is 16%.
        (SPEARMEN, ("5+0", 3, "(3)", 3)),
        (OGRES, ("5+5", 5, "4", 3)),
        ({**OGRES, "HP": 30, "Skill": 16, "Shield": "small"}, ("10+5", 8, ".4.", 6)),
        ({**OGRES, "Skill": 16, "Weapon": "Claws", "Damage": "1d-2"}, ("10-2", 5, "4", 3)),
    ],
)
def test_a_gurps_creature_as_a_counter(row, face):
    counter = stats("counters", row)
    assert (str(counter.melee), counter.hits, counter.marked_ap, counter.defense) == face


def test_results_that_rest_on_a_bridge_say_so(muster):
    write_book(Foot=grid(OGRES), Troops=grid(LUCIUS))
    run = muster("convert", "army.xlsx", "--json", "-o", "out.xlsx")
    sheets = read_book("out.xlsx")
    for kind, bridged in (("units", "Lucius"), ("skirmish", "Lucius"), ("counters", "Ogres")):
        assert [each["name"] for each in run.json[kind] if each.get("extension")] == [bridged]
        marked = [row["Name"] for row in sheets[kind.title()] if row["Remarks"] == "our extension"]
        assert marked == [bridged]


@pytest.mark.parametrize(
    ("skill", "parry", "defense"),
    # 3 and half the skill, rounded down, is 8, 8, 9, 9 and 10.
    [(10, 26, 3), (11, 26, 3), (12, 38, 4), (13, 38, 4), (15, 50, 5)],
)
def test_parry_rounds_half_the_skill_down(skill, parry, defense):
    counter = stats("counters", {**SPEARMEN, "Skill": skill})
    assert (counter.skills.parry, counter.defense) == (parry, defense)


def test_a_gurps_missile_and_shield_reach_the_counter():
    # Skill 12 is 74%, and thr+3 at ST 10 is 1d+1, which averages as a d8.
    counter = stats("counters", {**SPEARMEN, "Missile Skill": 12, "Missile Damage": "thr+3"})
    assert (str(counter.missile), counter.missile_defense) == ("7+1", 3)
    assert stats("counters", SPEARMEN).missile is None


def test_a_gurps_counter_averages_only_the_attacks_that_it_makes():
    row = {**SPEARMEN, "Damage": "1d, 3d"}
    assert stats("counters", row).melee.damage == 3  # 7, as 2d6
    assert stats("counters", {**row, "Attacks": 1}).melee.damage == 0


def test_a_skill_of_nothing_stays_nothing_across_a_bridge():
    counter = stats("counters", {**SPEARMEN, "Missile Skill": 0, "Missile Damage": "1d"})
    assert (counter.skills.missile, counter.missile.rating) == (0, 0)
    # 0% is level 3: 17 − 1 − 1.5.
    assert stats("units", {**LUCIUS, "Missile": "0%"}).missile.throw == 15


def test_a_troops_range_dodge_weapon_and_bonus_reach_its_unit():
    cells = {"Range": 100, "Dodge": "75%", "Weapon": "Claws", "Missile Damage": "1d8+db"}
    unit = stats("units", LUCIUS | cells)
    # Dodge 12 adds 2. 100 m is 109 yards, and 120 × 1.35 × 8 / 270 is 4.8.
    assert (unit.ac, unit.formation.value, str(unit.missile)) == (5, "IF", "5 at 12+, 5 hexes")


def test_a_riders_own_move_needs_no_edition():
    horse = {**LUCIUS, "Name": "Horse", "Move": 12, "Edition": "RQG"}
    rows = {**LUCIUS, "Move": 8, "Mount": "Horse"}, horse
    assert (str(stats("units", *rows).move), problems(*rows)) == ("3/5/7", [])


def test_a_bonus_keeps_its_adds_across_a_bridge():
    # 54,000 × 1.35 / 270 is 270, and 1d8+1 with 1d4+1 averages 9.
    assert stats("units", {**LUCIUS, "Damage Bonus": "1d4+1", "Count": 54_000}).attacks == 2430


def test_the_frailest_gurps_creature_still_has_one_hp():
    working = FullWorking()
    frail = gurps.GurpsCreature("Wisp", 1, None, 8, 10, ((Roll((Dice(1, 6),)),),))
    assert bridges.to_counter(frail, HouseRules(hp_over_st=-5), working).hits == 1
    assert "Hits = 1 / 4 rounded up = 1" in [step.text for step in working.steps]

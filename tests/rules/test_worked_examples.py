"""The sources' worked examples and the project's reference rows, through the command."""

import pytest

from tests.helpers import DATA, ORCS, stats

UNIT = ("move", "formation", "ac", "hd", "hp", "throw", "attacks", "morale")
COUNTER = ("melee", "melee_damage", "missile", "missile_damage", "hits", "ap", "shield", "defense")
SKIRMISH = ("hp", "ac", "base_damage", "multiplier", "die")
OFFICER = ("leadership", "strategy", "morale")


@pytest.mark.parametrize(
    ("file", "kind", "name", "keys", "expected"),
    [
        ("gurps", "units", "Spearmen", UNIT, ("2/3/4", "FF", 3, "1", 8, 11, 2, -1)),
        # The source prints AC 4, their DR. Its own formula gives 2.
        ("gurps", "units", "Ogres", UNIT, ("2/4/6", "IF", 2, "2+2", 10, 10, 6, 2)),
        ("gurps", "units", "Griffons", UNIT, ("3/6/9", "IF", 2, "2+1", 9, 8, 5, 1)),
        ("officers", "officers", "Captain", OFFICER, (7, 3, 4)),
        ("officers", "officers", "Ogre chief", OFFICER, (2, -2, 1)),
        ("officers", "officers", "Great general", OFFICER, (8, 6, 6)),
        ("runequest", "counters", "Lucius", COUNTER, (5, 3, 4, 1, 3, 4, "medium", 5)),
        ("runequest", "counters", "Levy", COUNTER, (3, 0, None, None, 3, 1, "buckler", 3)),
        ("acks", "skirmish", "Ogres", SKIRMISH, (80, 4, 14, 2, 10)),
        ("acks", "skirmish", "Skeletons", SKIRMISH, (20, 2, 10, 1, 6)),
        ("gurps", "skirmish", "Ogres", SKIRMISH, (52, 2, 10, 2, 12)),
    ],
)
def test_reference_row(muster, file, kind, name, keys, expected):
    run = muster("convert", DATA / "examples" / f"{file}.csv", "--json")
    (result,) = (each for each in run.json[kind] if each["name"] == name)
    assert tuple(result[key] for key in keys) == expected
    assert (run.status, run.json["problems"]) == (0, [])


def test_published_ogre_infantry():
    row = {**ORCS, "Movement": "90'", "AC": 4, "HD": "4+1", "Damage": "1d10", "Size": "Large"}
    unit = stats("units", row)
    assert (str(unit.move), unit.count, unit.hp, unit.attacks, unit.throw) == (
        "2/3/4",
        60,
        17,
        4,
        6,
    )


def test_published_light_infantry():
    unit = stats("units", {**ORCS, "HD": "1-1"})
    assert (unit.hp, unit.attacks) == (6, 2)


def test_twenty_men_in_a_skirmish():
    men = stats("skirmish", {**ORCS, "HD": "1-1"})
    assert (men.hp, men.melee.base_damage) == (20, 10)


def test_ten_men_have_half_the_hit_points_and_half_the_damage():
    men = stats("skirmish", {**ORCS, "Skirmish Count": 10})
    assert (men.hp, men.melee.base_damage * men.scale) == (10, 5)

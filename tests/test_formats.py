"""Workbooks of every released format still open whole."""

from shutil import copy

import pytest

from converter import convert
from tests.gcs_files import write_gcs
from tests.helpers import DATA


def test_a_format_1_workbook_still_converts_whole(muster):
    run = muster("convert", DATA / "format-1" / "army.xlsx", "--json")
    assert (run.status, run.json["problems"]) == (0, [])
    assert run.names() == ["Spearmen", "Ogres", "Lucius", "Skeletons"]
    assert [
        [unit[key] for key in ("move", "ac", "hd", "hp", "throw", "attacks", "morale")]
        for unit in run.json["units"]
        if unit["source"] != "RuneQuest"
    ] == [
        ["2/3/4", 3, "1", 8, 11, 2, -1],
        ["2/4/6", 2, "2+2", 10, 10, 6, 2],
        ["2/4/6", 2, "1", 8, 10, 2, None],
    ]
    lucius = run.json["counters"][-1]
    keys = ("melee", "melee_damage", "missile", "missile_damage", "hits", "ap", "defense")
    assert [lucius[key] for key in keys] == [5, 3, 4, 1, 3, 4, 5]
    assert run.json["officers"] == [
        {
            "name": "Captain",
            "leadership": 7,
            "strategy": 3,
            "morale": 4,
            "zone_of_control": 4,
            "led_by": None,
        }
    ]


def test_a_format_2_workbook_still_converts_whole(muster):
    run = muster("convert", DATA / "format-2" / "army.xlsx", "--json")
    assert (run.status, run.json["problems"]) == (0, [])
    assert "House rule: Large count is 30" in run.err
    keys = ("name", "side", "count", "move", "ac", "hp")
    assert [[unit[key] for key in keys] for unit in run.json["units"]] == [
        ["Town watch", "Town", 120, "2/3/4", 3, 8],
        ["Outriders", "Town", 30, "4/8/12", 3, 4],
        ["Lucius", "Town", 120, "2/4/6", 3, 8],
        ["Brutes", "Horde", 30, "2/4/6", 4, 5],
        ["Raiders", "Horde", 120, "2/4/6", 3, 8],
    ]
    assert run.names("officers") == ["Captain"]


def test_a_format_3_workbook_still_converts_whole(muster):
    run = muster("convert", DATA / "format-3" / "army.xlsx", "--json")
    assert (run.status, run.json["problems"], run.json["skirmish"]) == (0, [], [])
    keys = ("name", "led_by", "copies", "count", "formation", "hp", "special_rules")
    # Its scale is the battalion, and its log has 30 dead raiders.
    assert [[unit[key] for key in keys] for unit in run.json["units"]] == [
        ["Town watch", "Captain", 2, 480, "FF", 8, None],
        ["Lucius", "Captain", 1, 480, "FF", 8, None],
        ["Raiders", None, 1, 450, "LF", 8, None],
        ["Night wings", None, 1, 480, "Flyer", 16, "Sees in the dark"],
        ["Old Brute", None, 1, 1, "IF", 12, None],
    ]
    assert run.json["units"][2]["overridden"] == ["battle_rating"]
    assert run.names("officers") == ["Captain"]
    wounds = {counter["name"]: counter["wounds"] for counter in run.json["counters"]}
    assert wounds == {"Town watch": 0, "Lucius": 1, "Old Brute": 0}


def test_a_format_4_workbook_still_converts_whole():
    army = convert(DATA / "format-4" / "army.xlsx")
    # Its log is sorted by When. By its numbers, Spear 1 takes three wounds and has two healed, and
    # Spear 3 dies. The Town has three awards of 2%, of which the Recruit joined in time for one.
    assert [(t.name, t.copies, t.wounds, t.skills.melee) for t in army.counters] == [
        ("Spear", 1, 0, 56),
        ("Spear 1", 1, 1, 56),
        ("Recruit", 1, 0, 52),
        ("Bog", 1, 0, 50),
    ]
    assert army.problems == []


@pytest.mark.parametrize("folder", ["format-1", "format-2", "format-3", "format-4"])
def test_a_workbook_can_still_be_added_to(muster, folder):
    army = DATA / folder / "army.xlsx"
    muster("import", army, write_gcs(), "-o", "more.xlsx")
    options = "--all", "--json", "--only", "units"
    before, after = (muster("convert", book, *options) for book in (army, "more.xlsx"))
    assert [name for name in after.names() if name != "Guard"] == before.names()
    assert "Guard" in after.names()


@pytest.mark.parametrize(
    "sample",
    [
        "format-1/results.xlsx",
        "format-2/results.xlsx",
        "format-3/results.xlsx",
        "format-3/results-with-armies.xlsx",
    ],
)
def test_results_are_still_known_for_ours(muster, sample):
    copy(DATA / sample, "old.xlsx")
    assert "This is a results workbook" in muster("convert", "old.xlsx").err
    assert muster("convert", DATA / "examples" / "gurps.csv", "-o", "old.xlsx").status == 0

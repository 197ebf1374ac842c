"""Rosters, archers, cavalry and overrides."""

from pathlib import Path

import pytest

from converter.functions import DAW_UNITS, SKIRMISH_UNITS
from converter.tables.kinds import Kind
from tests.helpers import (
    LUCIUS,
    OGRES,
    ORCS,
    SPEARMEN,
    army_of,
    by_heading,
    grid,
    named,
    problems,
    read_book,
    stats,
    write_book,
)

BOWS = {"Missile Skill": 13, "Missile Damage": "1d+2 imp", "Range": "150/200"}
HORSE = {"Name": "Horse", "ST": 20, "Move": "8/16", "Dodge": 9, "Skill": 9, "Damage": "2d", "SM": 1}
RIDERS = {**SPEARMEN, "Name": "Riders", "Mount": "horse"}
CAPTAIN = {"Name": "Captain", "Leadership": 14, "Strategy": 12}


def first(kind, *tables):
    army = army_of([row for table in tables for row in grid(*table)])
    assert army.failed_rows == 0, army.problems
    return army.results[Kind(kind)][0].stats


def roster(**cells):
    return {"Name": "Guard", **{key.replace("_", " "): value for key, value in cells.items()}}


def test_a_missile_line():
    # 17 − 1 − 6.5 is 9.5, and 120 × 1.35 × 5.5 / 270 is 3.3.
    unit = stats("units", {**SPEARMEN, **BOWS, "Attacks": 3})
    assert (unit.missile.throw, unit.missile.attacks, unit.missile.range) == (10, 3, 8)


@pytest.mark.parametrize(
    ("cell", "hexes"),
    [(None, None), (5, 1), ("x15/x20", 8), ("90/1,000", 5), ("-/40", 2), ("64 m", 3), (50, 3)],
)
def test_ranges_in_hexes(cell, hexes):
    assert stats("units", {**SPEARMEN, **BOWS, "Range": cell}).missile.range == hexes


@pytest.mark.parametrize(("cell", "hexes"), [(120, 7), ("90/120", 5), ("10/150/300m", 8)])
def test_runequest_ranges_are_metres(cell, hexes):
    assert stats("units", {**LUCIUS, "Range": cell}).missile.range == hexes


@pytest.mark.parametrize("order", [1, -1])
def test_cavalry_in_either_order(order):
    army = army_of(grid(*[RIDERS, HORSE][::order]))
    unit = army.results[Kind.UNITS][order < 0].stats
    # HP: 1 × 60 × 2 / 15. AC: the rider's. Attacks: 60 × 1.35 × 3.5 / 180.
    assert (unit.size.value, unit.count, str(unit.move)) == ("Large", 60, "4/8/12")
    assert (unit.formation.value, unit.ac, unit.hp, unit.throw, unit.attacks) == (
        "FM",
        3,
        8,
        11,
        2,
    )
    # 17 − 3 − 4.5 is 9.5, and 60 × 1.65 × 7 / 180 is 3.85.
    assert (unit.charge.throw, unit.charge.attacks) == (10, 4)


@pytest.mark.parametrize(
    ("rider", "formation"),
    [({"Shield": None}, "LM"), ({"Height": 9}, "IM"), ({"Formation": "LF"}, "LM")],
)
def test_a_mounted_formation_goes_by_the_rider(rider, formation):
    assert first("units", [{**RIDERS, **rider}, HORSE]).formation.value == formation


def test_the_sources_light_cavalry_has_60_hit_points():
    horse = {**ORCS, "Name": "Light horse", "HD": "2", "AC": 2, "Damage": "1d4/1d6"}
    unit = first("skirmish", [{**ORCS, "HD": "1-1", "Mount": "Light horse"}, horse])
    assert (unit.hp, unit.ac, unit.melee.base_damage, unit.melee.multiplier, unit.melee.die) == (
        60,
        3,
        10,
        2,
        6,
    )


@pytest.mark.parametrize(
    ("others", "said"),
    [
        ([], "no creature has that name"),
        ([HORSE, HORSE], "2 rows have that name"),
        ([{**HORSE, "Mount": "Riders"}], "in a circle"),
        ([{**HORSE, "Mount": "Ogres"}, OGRES], "a mount cannot ride"),
        ([{**HORSE, "ST": "big"}], "that row has an error. ST is 'big'"),
    ],
)
def test_a_bad_mount_is_an_error_at_its_cell(others, said):
    severity, cell, message = problems(RIDERS, *others)[0]
    assert (severity, cell) == ("error", "J2")
    assert said in message


def test_a_mount_is_looked_for_in_its_own_file_first_and_on_any_side(muster):
    write_book("a.xlsx", Foot=grid({**RIDERS, "Side": "Red"}, HORSE))
    write_book("b.xlsx", Foot=grid({**HORSE, "Move": 2}))
    write_book("c.xlsx", Foot=grid({**RIDERS, "Side": "Red"}))
    run = muster("convert", "b.xlsx", "a.xlsx", "--side", "red", "--json")
    assert [unit["move"] for unit in run.json["units"]] == ["4/8/12"]
    assert muster("convert", "c.xlsx", "b.xlsx", "--json").json["units"][0]["move"] == "1/2/3"


def test_a_roster_is_the_army_unless_all_is_asked_for(muster):
    rows = [
        roster(Based_On="spearmen", Side="Red", Count=60, Morale=2, Mount="Horse"),
        roster(Name="Rebels", Based_On="Spearmen", Side="Blue", Shield="-"),
        roster(Name="Red captain", Based_On="Captain", Side="Red", Strategy=18),
    ]
    bestiary = grid(SPEARMEN, HORSE, {**OGRES, "Name": "SECRET", "ST": "?"})
    write_book(Army=grid(*rows), Bestiary=bestiary, Leaders=grid(CAPTAIN))
    run = muster("convert", "army.xlsx", "--json")
    assert (run.status, "SECRET" in run.out, "add --all" in run.err) == (0, False, True)
    keys = ("name", "side", "count", "morale", "formation", "ac")
    assert [[unit[key] for key in keys] for unit in run.json["units"]] == [
        ["Guard", "Red", 60, 2, "FM", 3],
        ["Rebels", "Blue", 120, -1, "LF", 2],
    ]
    assert [(each["name"], each["strategy"]) for each in run.json["officers"]] == [
        ("Red captain", 6)
    ]
    all_rows = muster("convert", "army.xlsx", "--json", "--all")
    assert all_rows.names() == ["Guard", "Rebels", "Spearmen", "Horse"]
    assert muster("convert", "army.xlsx", "--json", "--side", "blue").names() == ["Rebels"]


def test_a_roster_cell_is_read_as_its_creatures_table_would():
    rows = [roster(Based_On="Orcs", Move="60'"), roster(Based_On="Ogres", Move=9)]
    army = army_of([*grid(*rows), *grid(ORCS), *grid(OGRES)])
    assert [str(each.stats.move) for each in army.results[Kind.UNITS][:2]] == ["1/2/3", "3/6/9"]


def test_a_roster_row_can_complete_its_creature():
    army = army_of(
        [*grid(roster(Based_On="Ogres", Damage="3d+1")), *grid({**OGRES, "Damage": None})]
    )
    assert army.results[Kind.UNITS][0].stats.attacks == 6


@pytest.mark.parametrize(
    ("cells", "cell", "said"),
    [
        ({"Based_On": "Ogers"}, "B2", "no creature or officer has that name"),
        ({"Based_On": None, "Count": 5}, "B2", "Based On is empty"),
        ({"Based_On": "Ogres", "Count": "lots"}, "C2", "Count is 'lots'"),
        ({"Based_On": "Ogres", "AC": 4}, "C2", "has no AC. Use Override AC instead"),
        ({"Based_On": "Spearmen"}, "B2", "Based On is 'Spearmen', where ST is 'ten'"),
    ],
)
def test_a_bad_roster_row(cells, cell, said):
    problem = army_of([*grid(roster(**cells)), *grid(OGRES, {**SPEARMEN, "ST": "ten"})]).problems[0]
    assert problem.cell == cell
    assert said in problem.message


def test_a_suggested_name_reaches_the_referee_but_not_the_group(muster):
    rows = [roster(Based_On="Ogres"), roster(Based_On="Secret dragn")]
    write_book(Army=grid(*rows), Bestiary=grid(OGRES, {**OGRES, "Name": "Secret dragon"}))
    assert "Did you mean 'Secret dragon'?" in muster("convert", "army.xlsx").err
    assert "dragon" not in str(read_book("army.converted.xlsx"))


def test_a_roster_row_may_be_based_on_an_example(muster):
    muster("new", "army.xlsx")
    Path("roster.csv").write_text("Name,Based On\nWatch,Example: Town guard\n")
    assert muster("convert", "army.xlsx", "roster.csv", "--json").names() == ["Watch"]


def test_an_override_replaces_one_figure_and_is_marked(muster):
    write_book(Foot=grid({**OGRES, "Override AC": 4, "Override Move": "1/2/3"}, SPEARMEN))
    run = muster("convert", "army.xlsx", "--json", "-o", "out.xlsx")
    ogres = named(run.json["units"], "Ogres")
    assert [ogres[key] for key in ("ac", "move", "hp", "overridden")] == [
        4,
        "1/2/3",
        10,
        ["move", "ac"],
    ]
    assert run.json["skirmish"][0]["ac"] == 4
    assert [row["Remarks"] for row in read_book("out.xlsx")["Units"]] == [
        "Move, AC overridden",
        None,
    ]
    assert "your override AC = 4, in place of 2" in " ".join(
        muster("explain", "army.xlsx", "ogres").out.split()
    )


@pytest.mark.parametrize(
    ("stat", "cell", "shown"),
    [
        *(("HD", "4+1", "4+1"), ("HP", 17, 17), ("Throw", "6+", "6+"), ("Attacks", 4, 4)),
        *(("AC", 0, 0), ("Morale", 0, "0"), ("Formation", "lf", "LF"), ("Size", "huge", "Huge")),
    ],
)
def test_every_stat_can_be_overridden(stat, cell, shown):
    (row,) = by_heading(DAW_UNITS(grid({**OGRES, f"Override {stat}": cell})))
    assert (row[f"Unit {stat}"], row["Unit Remarks"]) == (shown, f"{stat} overridden")


def test_worksheet_functions_look_names_up_in_further_ranges_in_any_order():
    army, rules = grid(roster(Based_On="Riders")), [["Rule", "Value"], ["Large count", 30]]
    for further in ((rules, grid(RIDERS), grid(HORSE)), (None, grid(RIDERS, HORSE), rules)):
        (row,) = by_heading(DAW_UNITS(army, *further))
        assert (row["Unit Count"], row["Unit Formation"], row["Unit Charge Throw"]) == (
            30,
            "FM",
            "10+",
        )
    table = grid(RIDERS, HORSE)
    assert by_heading(SKIRMISH_UNITS(table, None, table))[0]["Skirmish HP"] == 80
    assert "no creature" in by_heading(DAW_UNITS(grid(RIDERS)))[0]["Unit Problems"]


def test_the_working_covers_rider_mount_and_missile(muster):
    write_book(Foot=grid({**RIDERS, **BOWS}, HORSE))
    said = " ".join(muster("explain", "army.xlsx", "Riders").out.split())
    for step in (
        "from the source Mount: HD = 1 + (20 − 10) / 5 = 3",
        "our ruling HD on a riding beast = 1 × 2 = 2",
        "from the source Missile: Throw = 17 − 1 − 13 / 2, rounded up = 10+",
        "our extension Skill 10 has the chance of 50%",
    ):
        assert step in said


def test_a_roster_in_its_own_file_is_the_only_output_and_goes_by_the_bestiarys_rules(muster):
    rules = [["Rule", "Value"], ["Man-sized count", 60]]
    write_book("beasts.xlsx", Foot=grid(SPEARMEN, OGRES), Rules=rules)
    write_book("more.xlsx", Foot=grid(HORSE))
    write_book("battle.xlsx", Roster=grid(roster(Based_On="Spearmen")))
    muster("convert", ".", "-o", "out/")
    (written,) = Path("out").iterdir()
    assert [row["Count"] for row in read_book(written)["Units"]] == [60]


def test_a_roster_sheet_with_a_slip_in_its_header_gives_out_nothing(muster):
    write_book(Foot=grid(OGRES), Roster=[["Name", "Base", "Side"], ["Guard", "Ogres", "Red"]])
    run = muster("convert", "army.xlsx")
    assert (run.status, "Based On" in run.err, "Ogres" in run.out) == (2, True, False)


@pytest.mark.parametrize(("cells", "is_clear"), [({"Count": 30}, True), ({"DR": 8}, False)])
def test_a_roster_row_that_alters_its_namesake_makes_the_mount_ambiguous(muster, cells, is_clear):
    rows = roster(Name="Horse", Based_On="Horse", **cells), roster(Based_On="Riders")
    write_book(Foot=grid(RIDERS, HORSE), Roster=grid(*rows))
    run = muster("convert", "army.xlsx")
    assert (run.status == 0, "2 rows have that name" not in run.err) == (is_clear, is_clear)


def test_a_further_range_may_repeat_the_table_at_another_width():
    table = grid(RIDERS, HORSE)
    wider = [[*row, None] for row in table]
    assert DAW_UNITS(table, wider, wider) == DAW_UNITS(table)


def test_a_mounts_override_shows_in_its_riders_working_and_notes(muster):
    write_book(Foot=grid(RIDERS, {**HORSE, "Override Throw": 3}))
    run = muster("explain", "army.xlsx", "Riders")
    assert "your override Mount: Throw = 3, in place of" in " ".join(run.out.split())
    assert "The mount's Throw is overridden" in run.err

"""A line that may not be what it seems gives none of its cells away."""

from pathlib import Path

import pytest

from tests.helpers import OGRES, everything_in, grid, write_book

HEADER = "Notes,Name,Side,Movement,AC,HD,Damage,Undead"
ORCS = "loyal,Orcs,Red,120',3,1,1d6,no"
# The commas in its notes push them under Name and Side.
SHIFTED = "bribed,SECRET plot,SECRET ally,Goblins,Red,60',3,1,1d6,no"


def convert(muster, line, *options):
    Path("army.csv").write_text(f"{HEADER}\n{ORCS}\n{line}\n", encoding="utf-8")
    return muster("convert", "army.csv", "--json", "-o", "out.xlsx", *options)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (SHIFTED, "more cells than the header"),
        ("bribed,SECRET plot,SECRET ally,60',3,1,1d6,no,Goblins", "more cells than the header"),
        ('bribed,SECRET plot,SECRET ally,"Goblins,Red,60,3,1,1d6,no', "quot"),
    ],
)
def test_a_row_that_does_not_line_up_is_refused_without_its_name(muster, line, said):
    run = convert(muster, line)
    assert (run.status, run.names()) == (1, ["Orcs"])
    (problem,) = run.json["problems"]
    assert said in problem["message"]
    assert "SECRET" not in run.out + run.err + everything_in("out.xlsx")


def test_a_row_that_does_not_line_up_has_no_name_to_be_found_by(muster):
    convert(muster, SHIFTED)
    run = muster("explain", "army.csv", "SECRET plan")
    assert run.status == 2
    assert "SECRET plot" not in run.out + run.err


def test_a_row_that_does_not_line_up_has_no_side_to_be_listed(muster):
    run = convert(muster, SHIFTED, "--side", "Blue")
    assert (run.status, "Red" in run.err) == (2, True)
    assert "SECRET" not in run.out + run.err


def test_empty_cells_past_the_header_do_no_harm(muster):
    run = convert(muster, "loyal,Goblins,Red,60',3,1,1d6,no,,")
    assert (run.status, run.names()) == (0, ["Orcs", "Goblins"])


@pytest.mark.parametrize(
    "sheets",
    [
        {"Foot": grid(OGRES, {"Name": "SECRET plot"})},
        {"Foot": grid(OGRES, {"Name": "SECRET plot", "ST": 12})},
        {
            "Foot": grid(OGRES),
            "Battle": grid({"Name": "Brutes", "Based On": "Ogres"}, {"Name": "SECRET plot"}),
        },
    ],
    ids=["no stats", "one stat", "roster"],
)
def test_a_remark_under_a_table_is_not_named_to_the_group(muster, sheets):
    write_book(**sheets)
    run = muster("convert", "army.xlsx", "-o", "out.xlsx")
    shared = everything_in("out.xlsx")
    assert (run.status, "could not be converted" in shared, "SECRET" in shared) == (1, True, False)

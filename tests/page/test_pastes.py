from itertools import permutations

import pytest

ACKS_TABLE = "Name,HD,AC,Move,Damage\nOrcs,1,3,120,1d6"
GURPS_TABLE = "Name\tMove\tDodge\tSkill\tDamage\tST\tDR\r\nLevy\t4\t7\t10\t1d\t10\t1\r\n"
OGRE_BLOCK = (
    "Ogre\nST 18; DX 10; IQ 7; HT 12; Move 5; Dodge 8; DR 4; SM +1\nClub (10): 3d+1 crushing"
)
WOLF_BLOCK = "Wolf\nMovement: 180' (60')\nArmor Class: 2\nHit Dice: 2+2\nAttacks: 1\nDamage: 1d6"


def pasted(*texts):
    return {"pastes": [{"name": f"Paste {n}", "text": text} for n, text in enumerate(texts, 1)]}


@pytest.fixture
def units(ask):
    """Gives the units of some pastes, each by its headings, less its empty cells."""

    def found(*texts):
        shown = {"kind": "units", "search": "", "sort": None, "descending": False, "page": 0}
        table = ask("table", state=pasted(*texts), **shown)
        headings = [column["heading"] for column in table["columns"]]
        rows = (zip(headings, row["cells"], strict=True) for row in table["rows"])
        return [{heading: cell for heading, cell in row if cell} for row in rows]

    return found


@pytest.mark.parametrize(
    ("first", "second"), list(permutations([ACKS_TABLE, GURPS_TABLE, OGRE_BLOCK, WOLF_BLOCK], 2))
)
def test_two_pastes_give_what_each_gives_alone(units, first, second):
    (one,), (other,) = units(first), units(second)
    assert units(first, second) == [one, other]


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        (ACKS_TABLE, ["Trolls,6,5,120,1d8", "\nBears,4,3,120,1d6,,\n"]),
        (GURPS_TABLE, ["Trolls\t5\t8\t10\t2d\t18\t\r\nBears\t6\t8\t10\t2d\t14\t2\r\n"]),
        ("Name;HD;AC;Move;Damage", ["Trolls;6;5;120;1d8\nBears;4;3;120;1d6"]),
        (
            "| Name | HD | AC | Move | Damage |\n|---|---|---|---|---|",
            ["| Trolls | 6 | 5 | 120 | 1d8 |\n| Bears | 4 | 3 | 120 | 1d6 |"],
        ),
    ],
)
def test_rows_with_no_headings_go_on_the_table_above(ask, units, table, rows):
    assert [unit["Name"] for unit in units(table, *rows)][-2:] == ["Trolls", "Bears"]
    said = ask("overview", state=pasted(table, *rows), most=9)
    assert said["errors"]["total"] == 0
    assert "Read Paste 2 as more rows under the headings in Paste 1." in str(said["remarks"])


@pytest.mark.parametrize(
    ("above", "text", "why"),
    [
        (ACKS_TABLE, "Trolls,6,120,1d8", "do not line up with the headings in Paste 1"),
        (ACKS_TABLE, "Trolls,Red,6,5,120,1d8", "do not line up"),
        (ACKS_TABLE, "Trolls\t6\t5\t120\t1d8", "do not line up"),
        (OGRE_BLOCK, "Trolls,6,5,120,1d8", "No table was found"),
        (OGRE_BLOCK, "Bite (10): 1d cutting", "If it is the rest of Paste 1, delete the line"),
    ],
)
def test_a_paste_that_cannot_be_read_says_why(ask, above, text, why):
    (error,) = ask("overview", state=pasted(above, text), most=9)["errors"]["items"]
    assert error["place"] == "Paste 2"
    assert why in error["message"]


def test_a_paste_can_name_the_rows_of_another(units):
    roster = "Name,Based On,Led By,Copies\nGuard,Orcs,Captain,2"
    officers = "Name,Leadership,Strategy\nCaptain,14,12"
    (guard,) = units(ACKS_TABLE, officers, roster)
    assert (guard["Name"], guard["Led By"], guard["AC"]) == ("Guard", "Captain", "3")


def test_a_pasted_log_counts_for_the_rows_of_another_paste(units):
    (orcs,) = units(ACKS_TABLE, "Who,Event,Amount,Game\nOrcs,dead,60,daw")
    assert (orcs["Count"], orcs["HP"]) == ("60", "4")

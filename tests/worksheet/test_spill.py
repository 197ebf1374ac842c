"""The table functions' columns are part of the workbook format, and can never change."""

import pytest

from converter import functions
from tests.helpers import LUCIUS, OGRES, grid

FORMAT_2 = {
    "DAW_UNITS": "D@W Unit, Count, Size, Move, Formation, AC, HD, HP, Throw, Attacks, Morale, "
    "Missile Throw, Missile Attacks, Missile Range, Charge Throw, Charge Attacks, Source, Remarks",
    "DAW_OFFICERS": "D@W Officer, Leadership Ability, Strategic Ability, Morale Modifier",
    "TROOP_COUNTERS": "Troop Counter, Melee, Missile, Hits, AP, Defense, Shield, Missile Defense, "
    "Source, Remarks",
    "SKIRMISH_UNITS": "Skirmish Unit, Number, HP, AC, Base Damage, Multiplier, Die, Volley, Scale, "
    "Undead, Source, Remarks",
}


@pytest.mark.parametrize(
    ("function", "prefix", "row"),
    [
        ("DAW_UNITS", "Unit", {**OGRES, "ST": "ten"}),
        ("DAW_OFFICERS", "Officer", {"Name": "Captain", "Leadership": "ten", "Strategy": 12}),
        ("TROOP_COUNTERS", "Counter", {**LUCIUS, "HP": "ten"}),
        ("SKIRMISH_UNITS", "Skirmish", {**OGRES, "ST": "ten"}),
    ],
)
def test_a_bad_cell_is_reported_in_the_column_that_workbooks_expect(function, prefix, row):
    first, *stats = FORMAT_2[function].split(", ")
    headings, cells = getattr(functions, function)(grid(row))
    assert headings == [first, *(f"{prefix} {stat}" for stat in (*stats, "Problems"))]
    assert cells[:-1] == [row["Name"], *[""] * len(stats)]
    assert "is 'ten'" in cells[-1]

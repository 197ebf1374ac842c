"""The estimate of a Battle Rating."""

import csv
from math import sqrt
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter import convert
from tests.helpers import DATA, ORCS, stats

TROOPS = DATA / "published-troops.csv"
HORSE = {"Name": "Horse", "Movement": "180'", "AC": 2, "HD": 3, "Damage": "1d6"}


@pytest.fixture(scope="module")
def published():
    return {unit.name: unit for unit in convert(TROOPS).units}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Light infantry", (120, "FF", 3, 6, 1.1)),
        ("Slingers", (120, "LF", 3, 6, 1.5)),
        ("Horse archers", (60, "LM", 2, 6, 3.6)),
        ("Medium cavalry", (60, "FM", 6, 6, 4.9)),
        ("Cataphracts", (60, "FM", 7, 6, 9.2)),
    ],
)
def test_the_published_troops(published, name, expected):
    unit = published[name]
    assert (unit.count, unit.formation.value, unit.ac, unit.hp, unit.battle_rating) == expected


def test_the_error_against_published_ratings_is_what_the_docs_say(published):
    rows = csv.DictReader(TROOPS.read_text(encoding="utf-8").splitlines())
    errors = [
        abs(published[row["Name"]].battle_rating / float(row["Published BR"]) - 1)
        for row in rows
        if row["Published BR"]
    ]
    assert (len(errors), f"{median(errors):.0%}", f"{max(errors):.0%}") == (11, "23%", "50%")


@given(
    hp=st.integers(1, 200),
    attacks=st.integers(1, 50),
    throw=st.integers(-20, 20),
    ac=st.integers(0, 15),
    morale=st.integers(-4, 4),
    formation=st.sampled_from(["FF", "IF", "IM", "Flyer"]),
)
def test_overrides_count_in_the_formula(hp, attacks, throw, ac, morale, formation):
    figures = {"HP": hp, "Attacks": attacks, "Throw": throw, "AC": ac, "Morale": morale}
    row = ORCS | {f"Override {stat}": value for stat, value in figures.items()}
    expected = hp * attacks * sqrt(21 - throw) * sqrt(ac + 2) * (morale + 7) / 490
    expected /= 2 if formation.startswith("I") else 1
    rating = stats("units", row | {"Formation": formation}).battle_rating
    assert rating == pytest.approx(max(0.1, expected), abs=0.05001)


# Each stat, and the step by which it gets better.
BETTER = {"AC": 1, "HD": 1, "Throw": -1, "Missile Throw": -1, "Range": 60, "Morale": 1}
BETTER |= {"Count": 7, "Attacks": 1, "Damage": 1, "Missile Damage": 1}


@given(
    figures=st.fixed_dictionaries(
        {stat: st.integers(1, 3 if stat == "Morale" else 19) for stat in BETTER}
    ),
    stat=st.sampled_from(sorted(BETTER)),
    size=st.sampled_from(["Man-sized", "Large", "Huge"]),
    mount=st.sampled_from([{}, {"War Beast": "no"}, {"War Beast": "yes"}, {"Size": "Huge"}]),
)
def test_a_better_stat_never_lowers_it(figures, stat, size, mount):
    def rating(cells):
        dice = {each: f"1d6+{cells[each]}" for each in ("Damage", "Missile Damage")}
        arms = {"Size": size, "Missile Weapon": "Bow", "Shield": "yes"}
        row = ORCS | cells | dice | arms | {"Mount": "Horse" if mount else None}
        return stats("units", row, HORSE | mount).battle_rating

    assert rating(figures | {stat: figures[stat] + BETTER[stat]}) >= rating(figures)

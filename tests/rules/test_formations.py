import pytest

from tests.helpers import ORCS, problems, stats

RIDERS = ORCS | {"Mount": "Horse"}
HORSE = ORCS | {"Name": "Horse", "Size": "Large"}
FLYING = {"Movement": "-", "Other Movement": "Fly 180'"}


@pytest.mark.parametrize(
    ("rider", "mount", "formation"),
    [
        ({}, {}, "LM"),
        ({"Weapon": "Lance"}, {}, "FM"),
        ({"Weapon": "Claws"}, {}, "IM"),
        ({"Formation": "FF"}, {}, "FM"),
        ({}, FLYING, "Flyer"),
        (FLYING, {}, "LM"),
    ],
)
def test_cavalry_forms_up_by_its_rider_unless_its_mount_flies(rider, mount, formation):
    assert stats("units", RIDERS | rider, HORSE | mount).formation.value == formation


def test_riders_given_a_foot_formation_get_a_note():
    ((severity, cell, message),) = problems(RIDERS | {"Formation": "FF"}, HORSE)
    assert (severity, cell) == ("note", "G2")
    assert "made it FM" in message

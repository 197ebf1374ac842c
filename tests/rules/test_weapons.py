import pytest

from converter.rules.weapons import (
    is_known,
    is_missile,
    is_natural,
    is_shield,
    stems,
    takes_both_hands,
)


@pytest.mark.parametrize("name", ["Leg", "2 legs, bite", "Hind legs", "Foreleg", "Maw"])
def test_a_part_of_the_body_is_natural(name):
    assert is_natural(name)


@pytest.mark.parametrize("name", ["Table Leg", "chair-leg", "Leg of mutton", "Claw hammer"])
def test_what_is_held_is_not_natural(name):
    assert not is_natural(name)


@pytest.mark.parametrize(
    ("name", "shoots"),
    [(".38 Automatic", True), ("Automatic, .45", True), ("Automatic Hammer", False)],
)
def test_an_automatic_is_a_gun_only_where_it_is_the_noun(name, shoots):
    assert is_missile(name) is shoots


@pytest.mark.parametrize(
    ("name", "shoots"),
    [("Javelin", True), ("Javelin (Melee)", False), ("Javelin, 1H", False), ("Mace", False)],
)
def test_a_missile_used_in_the_hand_is_not_a_missile(name, shoots):
    assert is_missile(name) is shoots


@pytest.mark.parametrize(("name", "both"), [("Halberd", True), ("Spear", False), ("Mace", False)])
def test_a_polearm_takes_both_hands_unless_it_is_a_spear(name, both):
    assert takes_both_hands(name) is both


def test_held_thrown_and_natural_weapons_are_known():
    names = ["Broadsword", "Pike", "Sling", "Bite", "Stealth"]
    assert [name for name in names if not is_known(name)] == ["Stealth"]


def test_a_charm_of_shielding_is_not_a_shield():
    items = ["Medium Shield", "Shield spell", "Helmet"]
    assert [item for item in items if is_shield(item)] == ["Medium Shield"]


def test_names_match_whatever_their_case_or_number():
    assert stems("2 Claws of IRON") == {"claw", "iron"}

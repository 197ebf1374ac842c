import pytest

from converter.rules.weapons import is_missile, is_natural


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

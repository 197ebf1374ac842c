"""Cells as RuneQuest and its d100 kin write them."""

import re
from fractions import Fraction

from converter.rules.counters import BonusShare, WeaponDamage
from converter.rules.dice import Roll
from converter.tables.parsers.base import Noted, ParseError, tidy, without_brackets
from converter.tables.parsers.dice import DICE_SUM, roll
from converter.tables.parsers.numbers import DECIMAL, Whole, decimal

MAX_AP = 1000

_BONUS_WORD = r"(?:d[bm]|(?:damage )?(?:bonus|modifier))\b"
_BONUS = re.compile(rf" ?\+ ?(?P<half>1/2 ?|half |0[.,]5 ?)?{_BONUS_WORD}(?P<halved> ?/ ?2)?")
_WEAPON = re.compile(rf"(?P<roll>{DICE_SUM})(?P<rest>.*)")
_DAMAGE_BONUS = re.compile(rf"[+-]? ?{DICE_SUM}")
_DAMAGE_BOOST = Whole(0, 100, "2, or 2d6", label=r"(?<=\d)d6$")


def weapon_damage(text: str) -> Noted[WeaponDamage]:
    said = tidy(text)
    asked = _BONUS.search(said)
    found = _WEAPON.fullmatch(_BONUS.sub("", said, count=1))
    if not found or re.search(rf"\d|\b{_BONUS_WORD}|^ ?[+-]$", found["rest"]):
        raise ParseError("it must be one damage roll, such as 1D8+1, 1D8+1+1D4 or 1D6+db")
    rolled = roll(found["roll"])
    weapon, *later = rolled.dice
    notes = [f"left out {rest}"] if (rest := found["rest"].strip(" ,")) else []
    bonus: Roll | BonusShare | None = None
    if later:
        bonus = Roll(tuple(later))
        if asked:
            notes.append(f"the damage bonus counts once, as {bonus}")
    elif asked:
        bonus = BonusShare.HALF if asked["half"] or asked["halved"] else BonusShare.FULL
    return Noted(WeaponDamage(weapon, rolled.adds, bonus), "; ".join(notes))


def damage_bonus(text: str) -> Roll:
    said = tidy(text)
    if re.fullmatch(r"[+-]?0(?:[.,]0+)?", said):
        return Roll()
    if not _DAMAGE_BONUS.fullmatch(said):
        raise ParseError("it must be dice, such as +1D4 or -1D4, or 0")
    return roll(said)


def damage_boost(text: str) -> int:
    return 1 if tidy(text).lstrip("+") == "d6" else _DAMAGE_BOOST(text)


def armor_points(text: str) -> tuple[Fraction, ...]:
    """One figure, or one for each hit location. A lone comma between digits is a decimal comma."""
    said = re.sub(r" ?(?:pts?|points?|ap)\.?$", "", without_brackets(tidy(text)))
    figures = [said] if re.fullmatch(DECIMAL, said) else re.split(r" ?[/,;] ?| ", said)
    # A leading zero is the mark of a date: 05/04/03.
    if not all(re.fullmatch(DECIMAL, each) and not re.match(r"0\d", each) for each in figures):
        raise ParseError("it must be a number, such as 4, or one for each location: 5/5/4/4/3/3/6")
    locations = tuple(map(decimal, figures))
    if max(locations) > MAX_AP:
        raise ParseError(f"it must be from 0 to {MAX_AP:,}")
    return locations

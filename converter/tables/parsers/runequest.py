"""Cells as RuneQuest and its d100 kin write them."""

import re
from fractions import Fraction

from converter.rules.dice import Roll
from converter.rules.troop import BonusShare, Pace, WeaponDamage
from converter.tables.parsers.base import Noted, ParseError, tidy, without_brackets
from converter.tables.parsers.dice import DICE_SUM, roll
from converter.tables.parsers.numbers import DECIMAL, Whole, decimal

MAX_AP = 1000
MAX_MOVE = 200

_BONUS_WORD = r"(?:d[bm]|(?:damage )?(?:bonus|modifier))\b"
_BONUS = re.compile(rf" ?\+ ?(?P<half>1/2 ?|half |0[.,]5 ?)?{_BONUS_WORD}(?P<halved> ?/ ?2)?")
_NO_BONUS = re.compile(rf",? ?\(?\bno {_BONUS_WORD}\)?")
_WEAPON = re.compile(rf"(?P<roll>{DICE_SUM})(?P<rest>.*)")
_DAMAGE_BONUS = re.compile(rf"[+-]? ?{DICE_SUM}")
_RATE = re.compile(
    rf"(?P<walk>(?:walk|ground|run|slither)\D{{0,4}})?(?P<rate>{DECIMAL}) ?(?P<feet>'|f(?:ee)?t)?"
)
_DAMAGE_BOOST = Whole(0, 100, "2, or 2d6", label=r"(?<=\d)d6$")


def weapon_damage(text: str) -> Noted[WeaponDamage]:
    said = tidy(text)
    said, refusals = _NO_BONUS.subn("", said)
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
    elif refusals:
        bonus = BonusShare.NONE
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


def move(text: str) -> Pace | Noted[Pace]:
    """Reads a Move. Of several, such as `Fly 14 Walk 2`, the one on the ground counts."""
    said = tidy(text)
    rates = list(_RATE.finditer(said))
    if not rates or re.search(r"\dd\d|\d ?(?:-|to) ?\d|^-|\d/\d+/\d|\d ?(?:yd|yard|km)", said):
        raise ParseError("it must be one rate, such as 8, or 6 m in Mythras")
    found = next((each for each in rates if each["walk"]), rates[0])
    pace = Pace(decimal(found["rate"]), in_feet=bool(found["feet"]))
    if pace.rate > MAX_MOVE:
        raise ParseError(f"it must be from 0 to {MAX_MOVE}")
    is_plain = len(rates) == 1 or found["walk"] or re.search("fl[yi]|swim|climb|burrow", said)
    return pace if is_plain else Noted(pace, f"counted the first, {found['rate']}")


def armor_points(text: str) -> tuple[Fraction, ...]:
    """Reads one figure, or one for each hit location. A lone comma among digits is a decimal."""
    said = re.sub(r" ?(?:pts?|points?|ap)\.?$", "", without_brackets(tidy(text)))
    figures = [said] if re.fullmatch(DECIMAL, said) else re.split(r" ?[/,;] ?| ", said)
    # A leading zero is the mark of a date: 05/04/03.
    if not all(re.fullmatch(DECIMAL, each) and not re.match(r"0\d", each) for each in figures):
        raise ParseError("it must be a number, such as 4, or one for each location: 5/5/4/4/3/3/6")
    locations = tuple(map(decimal, figures))
    if max(locations) > MAX_AP:
        raise ParseError(f"it must be from 0 to {MAX_AP:,}")
    return locations

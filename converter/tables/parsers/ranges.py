"""Missile ranges, in yards."""

import re
from fractions import Fraction

from converter.rules.gurps import Reach
from converter.tables.parsers.base import DASHES, ParseError, tidy
from converter.tables.parsers.height import FEET_IN
from converter.tables.parsers.numbers import DECIMAL, decimal

MAX_YARDS = 100_000

_FEET_IN = FEET_IN | dict.fromkeys(("mi", "mile", "miles"), Fraction(5280))
_FIGURE = re.compile(rf"(?P<times>(?:st ?)?[x*] ?)?(?P<figure>{DECIMAL}) ?(?P<unit>[a-z]+|')?\.?")


def gurps_range(text: str) -> Reach:
    """Reads the half-damage range, the first of `150/200`. Some weapons have only the second."""
    wanted = "it must be a range in yards, such as 150, 150/200 or x15/x20"
    ranges = _ranges(text, "yd", wanted)
    if len(ranges) > 2:
        raise ParseError(wanted)
    return ranges[0]


def runequest_range(text: str) -> Fraction:
    """Mythras gives close, effective and long range; the others, effective and long."""
    wanted = "it must be a range in metres, such as 90 or 90/120"
    ranges = _ranges(text, "m", wanted)
    if len(ranges) > 3 or ranges[0].per_st:
        raise ParseError(wanted)
    return ranges[len(ranges) // 3].yards


def acks_range(text: str) -> Fraction:
    """Reads a range in feet. Of short, medium and long range, the last counts."""
    wanted = "it must be a range in feet, such as 300' or 50/100/150"
    ranges = _ranges(text, "ft", wanted)
    if len(ranges) > 3 or any(each.per_st for each in ranges):
        raise ParseError(wanted)
    return ranges[-1].yards


def _ranges(text: str, usual_unit: str, wanted: str) -> list[Reach]:
    said = re.sub(r"(?<=\d),(?=\d{3}\b)", "", tidy(text))
    parts = [part.strip() for part in said.split("/")]
    found = [_FIGURE.fullmatch(part) for part in parts if part not in DASHES]
    figures = [each for each in found if each]
    if not figures or len(figures) < len(found):
        raise ParseError(wanted)
    feet = _FEET_IN.get(figures[-1]["unit"] or usual_unit)
    if feet is None:
        raise ParseError(wanted)
    ranges = [Reach(decimal(each["figure"]) * feet / 3, bool(each["times"])) for each in figures]
    if not all(0 < each.yards <= MAX_YARDS for each in ranges):
        raise ParseError(f"it must be more than 0, and at most {MAX_YARDS:,} yards")
    return ranges

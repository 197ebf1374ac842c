"""What is to be printed, and on what."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

from converter.errors import MusterError
from converter.tables.kinds import Kind

MOST_PIECES = 5000
PRINTING_ADVICE = "Print it at actual size (100%), not to fit the page."
USUAL_PAPER, USUAL_SIZE = "a4", "1in"

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_POINTS_IN = {"in": 72, "inch": 72, "inches": 72, '"': 72, "mm": 72 / 25.4, "cm": 72 / 2.54}


class Part(Enum):
    COUNTERS = "counters"
    UNITS = "units"
    OFFICERS = "officers"
    SKIRMISH = "skirmish"
    SHEET = "sheet"
    RULES = "rules"

    @property
    def title(self) -> str:
        return _TITLES[self]


_TITLES = {
    Part.COUNTERS: "Troop counters",
    Part.UNITS: "Unit cards",
    Part.OFFICERS: "Officer cards",
    Part.SKIRMISH: "Skirmish cards",
    Part.SHEET: "Troop stat sheet",
    Part.RULES: "Rules reminder",
}


@dataclass(frozen=True, slots=True)
class PrintOptions:
    """Lengths are in points."""

    parts: Collection[Part]
    paper: tuple[float, float]
    counter_size: float

    @property
    def kinds(self) -> set[Kind]:
        wanted = {Kind(part.value) for part in self.parts if part not in (Part.SHEET, Part.RULES)}
        return wanted | {Kind.COUNTERS} if Part.SHEET in self.parts else wanted


def counter_size(text: str, option: str) -> float:
    """Reads the option that sets a counter's side, as points. A bare number is in inches."""
    found = re.fullmatch(r'(\d{0,3}[.,]?\d{1,4}|\d/[1-9]\d?) ?([a-z]+|")?', text.strip().lower())
    if found and (unit := found[2] or "in") in _POINTS_IN:
        points = float(Fraction(found[1].replace(",", "."))) * _POINTS_IN[unit]
        if 34 <= points <= 216:
            return points
    raise MusterError(f"{option} must be from 0.5in to 3in (12mm to 76mm), such as 0.75in or 20mm.")

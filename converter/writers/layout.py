"""The columns of each kind of result, written as the games write them."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from typing import Any, Generic, TypeVar

from converter.army import Army, Kind, Result
from converter.rules.counters import Counter
from converter.rules.officers import Officer
from converter.rules.skirmish import SkirmishUnit
from converter.rules.terms import Mindless
from converter.rules.units import Unit
from converter.tables.entries import Entry
from converter.tables.marks import RESULT_HEADINGS, ResultHeadings
from converter.tables.problems import Problem, errors_first
from converter.tables.settings import Change

S = TypeVar("S")
Value = str | int | float | None

FACE_WIDTH = 15


class Look(Enum):
    WORDS = auto()
    FIGURE = auto()
    FACE = auto()
    CHANCE = auto()
    RISK = auto()


class Shown(Flag):
    """A terminal has room for less than a sheet."""

    ON_SHEETS = auto()
    AT_TERMINAL = auto()
    EVERYWHERE = ON_SHEETS | AT_TERMINAL


@dataclass(frozen=True, slots=True)
class Field(Generic[S]):
    title: str
    value: Callable[[S], Value]
    look: Look = Look.FIGURE
    shown: Shown = Shown.EVERYWHERE
    # Left out where no row has a value.
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    look: Look = Look.FIGURE


@dataclass(frozen=True, slots=True)
class Page:
    """One kind of result, ready to show."""

    title: str
    headings: Sequence[Heading]
    rows: Sequence[Sequence[Value]]
    legend: str = ""

    @property
    def titles(self) -> list[str]:
        return [heading.title for heading in self.headings]


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def face(counter: Counter) -> str:
    """The counter, for a fixed-width font: attacks above the name; hits, AP and defense below."""
    melee, missile = str(counter.melee), str(counter.missile or "")
    top = f"{melee} {missile:>{max(0, FACE_WIDTH - len(melee) - 1)}}"
    name = [counter.name]
    if len(counter.name) > FACE_WIDTH:
        name = textwrap.wrap(counter.name, FACE_WIDTH, max_lines=3, placeholder="…")
    bottom = f"{counter.hits:<3} {counter.marked_ap:^{FACE_WIDTH - 8}} {counter.defense:>3}"
    lines = (top, *(line.center(FACE_WIDTH) for line in name), bottom)
    return "\n".join(line.rstrip() for line in lines)


def morale(unit: Unit) -> str:
    return unit.morale.value if isinstance(unit.morale, Mindless) else signed(unit.morale)


def remarks(stats: Unit | Counter | SkirmishUnit) -> str | None:
    overridden = () if isinstance(stats, Counter) else stats.overridden
    said = [f"{', '.join(stat.label for stat in overridden)} overridden"] if overridden else []
    return "; ".join([*said, "our extension"] if stats.is_bridged else said) or None


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _extra(
    title: str, value: Callable[[Unit], Value], shown: Shown = Shown.ON_SHEETS
) -> Field[Unit]:
    return Field(title, value, shown=shown, optional=True)


_SOURCE: Field[Any] = Field("Source", lambda stats: stats.source, shown=Shown.ON_SHEETS)
_REMARKS: Field[Any] = Field("Remarks", remarks, Look.WORDS, optional=True)
_UNIT: Sequence[Field[Unit]] = (
    Field("Count", lambda unit: unit.count),
    Field("Size", lambda unit: unit.size.value, shown=Shown.ON_SHEETS),
    Field("Move", lambda unit: _text(unit.move)),
    Field("Formation", lambda unit: unit.formation.value),
    Field("AC", lambda unit: unit.ac),
    Field("HD", lambda unit: str(unit.hd)),
    Field("HP", lambda unit: unit.hp),
    Field("Throw", lambda unit: f"{unit.throw}+"),
    Field("Attacks", lambda unit: unit.attacks),
    Field("Morale", morale),
    _extra("Missile", lambda unit: _text(unit.missile), Shown.AT_TERMINAL),
    _extra("Charge", lambda unit: _text(unit.charge), Shown.AT_TERMINAL),
    _extra("Missile Throw", lambda unit: f"{unit.missile.throw}+" if unit.missile else None),
    _extra("Missile Attacks", lambda unit: unit.missile.attacks if unit.missile else None),
    _extra("Missile Range", lambda unit: unit.missile.range if unit.missile else None),
    _extra("Charge Throw", lambda unit: f"{unit.charge.throw}+" if unit.charge else None),
    _extra("Charge Attacks", lambda unit: unit.charge.attacks if unit.charge else None),
    _SOURCE,
    _REMARKS,
)
_OFFICER: Sequence[Field[Officer]] = (
    Field("Leadership Ability", lambda officer: officer.leadership),
    Field("Strategic Ability", lambda officer: signed(officer.strategy)),
    Field("Morale Modifier", lambda officer: signed(officer.morale)),
)
_COUNTER: Sequence[Field[Counter]] = (
    Field("Counter", face, Look.FACE, shown=Shown.ON_SHEETS),
    Field("Melee", lambda counter: str(counter.melee)),
    Field("Missile", lambda counter: str(counter.missile) if counter.missile else None),
    Field("Hits", lambda counter: counter.hits),
    Field("AP", lambda counter: counter.marked_ap),
    Field("Defense", lambda counter: counter.defense),
    Field("Shield", lambda counter: counter.shield and counter.shield.value, shown=Shown.ON_SHEETS),
    Field("Missile Defense", lambda counter: counter.missile_defense),
    _SOURCE,
    _REMARKS,
)
_SKIRMISH: Sequence[Field[SkirmishUnit]] = (
    Field("Count", lambda unit: unit.count),
    Field("HP", lambda unit: unit.hp),
    Field("AC", lambda unit: unit.ac),
    Field("Base Damage", lambda unit: unit.melee.base_damage),
    Field("Multiplier", lambda unit: f"×{unit.melee.multiplier}"),
    Field("Die", lambda unit: f"d{unit.melee.die}"),
    Field("Volley", lambda unit: _text(unit.missile), shown=Shown.ON_SHEETS, optional=True),
    Field("Scale", lambda unit: f"×{unit.scale}" if unit.scale != 1 else None, optional=True),
    Field(
        "Undead", lambda unit: "yes" if unit.undead else None, shown=Shown.ON_SHEETS, optional=True
    ),
    _SOURCE,
    _REMARKS,
)
_PROBLEM: Sequence[Field[Problem]] = (
    Field("Severity", lambda problem: problem.severity.value, Look.WORDS),
    Field("File", lambda problem: problem.file, Look.WORDS),
    Field("Sheet", lambda problem: problem.sheet, Look.WORDS),
    Field("Cell", lambda problem: problem.cell),
    Field("Name", lambda problem: problem.name, Look.WORDS),
    Field("Message", lambda problem: problem.message, Look.WORDS),
)
_CHANGE: Sequence[Field[Change]] = (
    Field("Rule", lambda change: change.rule, Look.WORDS),
    Field("Value", lambda change: change.value),
    Field("Default", lambda change: change.default or None),
)

_PAGES: dict[Kind, tuple[Sequence[Field[Any]], str]] = {
    Kind.UNITS: (
        _UNIT,
        "Move and range are in hexes. Formations: Formed, Loose or Irregular; Foot or Mounted.",
    ),
    Kind.OFFICERS: (_OFFICER, ""),
    Kind.COUNTERS: (
        _COUNTER,
        "Top: melee, missile. Bottom: hits, AP, defense. Shields: .buckler. (medium) [large]",
    ),
    Kind.SKIRMISH: (
        _SKIRMISH,
        "Damage: (base − enemy AC) × multiplier, plus the opposed die's margin, times any scale.",
    ),
}


_RESULT_HEADINGS = dict(zip(Kind, RESULT_HEADINGS, strict=True))


def result_headings(kind: Kind) -> ResultHeadings:
    return _RESULT_HEADINGS[kind]


def figure_fields(kind: Kind) -> list[Field[Any]]:
    """The stats of a kind, less the counter's face, which takes a font and a row of its own."""
    fields = _PAGES[kind][0]
    return [each for each in fields if each.look is not Look.FACE and Shown.ON_SHEETS in each.shown]


def lay_out(army: Army, kept: Sequence[str], where: Shown = Shown.ON_SHEETS) -> list[Page]:
    """A page for each kind that has results."""
    return [page_of(kind, each, kept, where) for kind, each in army.results.items() if each]


def page_of(
    kind: Kind, results: Sequence[Result], kept: Sequence[str], where: Shown = Shown.ON_SHEETS
) -> Page:
    stats_fields, legend = _PAGES[kind]
    taken = {"name", "side", *(field.title.casefold() for field in stats_fields)}
    entries, stats = [each.entry for each in results], [each.stats for each in results]
    columns = [
        _column(Field("Name", lambda each: each.name, Look.WORDS), stats),
        _column(Field("Side", lambda entry: entry.side, Look.WORDS, optional=True), entries),
        *(_column(field, stats) for field in stats_fields if where in field.shown),
        *(_column(_kept(title, is_taken=title.casefold() in taken), entries) for title in kept),
    ]
    return _page(kind.value.title(), list(filter(None, columns)), legend)


def problems_page(problems: Sequence[Problem]) -> Page:
    legend = "A row with an error gave no result. A row with a note did, on an assumption."
    return _page_of_all("Problems", _PROBLEM, errors_first(problems), legend)


def rules_page(changes: Sequence[Change]) -> Page:
    return _page_of_all("House Rules", _CHANGE, changes, "The rules that differ from the defaults.")


_Column = tuple[Heading, list[Value]]


def _column(field: Field[S], items: Sequence[S]) -> _Column | None:
    values = list(map(field.value, items))
    is_empty = field.optional and values.count(None) == len(values)
    return None if is_empty else (Heading(field.title, field.look), values)


def _page_of_all(title: str, fields: Sequence[Field[S]], items: Sequence[S], legend: str) -> Page:
    return _page(title, list(filter(None, (_column(field, items) for field in fields))), legend)


def _page(title: str, columns: Sequence[_Column], legend: str) -> Page:
    headings, values = zip(*columns, strict=True)
    return Page(title, headings, list(zip(*values, strict=True)), legend)


def _kept(title: str, is_taken: bool) -> Field[Entry]:
    shown = f"{title} (input)" if is_taken else title
    return Field(shown, lambda entry: entry.shown(title), Look.WORDS, optional=True)

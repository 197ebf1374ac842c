"""From resolved entries to results, by the rules."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum

from converter.rules import acks, bridges, gurps
from converter.rules.counters import Counter, to_counter
from converter.rules.creature import Creature
from converter.rules.house_rules import HouseRules
from converter.rules.officers import Commander, Officer, to_officer
from converter.rules.skirmish import SkirmishUnit, to_skirmish_unit
from converter.rules.troop import Troop
from converter.rules.units import Unit, to_unit
from converter.rules.working import Assumption, Assumptions, Working
from converter.tables.acks import ACKS
from converter.tables.common import MOUNT
from converter.tables.entries import Entry
from converter.tables.gurps import GURPS
from converter.tables.officers import OFFICERS
from converter.tables.problems import Problem, Severity
from converter.tables.roster import ROSTER
from converter.tables.runequest import RUNEQUEST
from converter.tables.table import Record, Table

Stats = Unit | Officer | Counter | SkirmishUnit


class Kind(Enum):
    UNITS = "units"
    OFFICERS = "officers"
    COUNTERS = "counters"
    SKIRMISH = "skirmish"


ALL_KINDS = frozenset(Kind)
_KINDS_FROM = {
    GURPS: (Kind.UNITS, Kind.SKIRMISH, Kind.COUNTERS),
    ACKS: (Kind.UNITS, Kind.SKIRMISH),
    RUNEQUEST: (Kind.COUNTERS, Kind.UNITS, Kind.SKIRMISH),
    OFFICERS: (Kind.OFFICERS,),
    ROSTER: tuple(Kind),
}


@dataclass(frozen=True, slots=True)
class Result:
    entry: Entry
    stats: Stats


@dataclass(frozen=True, slots=True)
class Converted:
    """One row's results, which are none if it has an error."""

    entry: Entry
    stats: dict[Kind, Stats]
    problems: Sequence[Problem]


@dataclass(slots=True)
class Army:
    """Everything that a set of rows converts to, in the order of the rows."""

    results: dict[Kind, list[Result]] = field(default_factory=lambda: {kind: [] for kind in Kind})
    problems: list[Problem] = field(default_factory=list)
    converted_rows: int = 0
    failed_rows: int = 0

    def add(self, other: "Army") -> None:
        for kind, results in other.results.items():
            self.results[kind] += results
        self.problems += other.problems
        self.converted_rows += other.converted_rows
        self.failed_rows += other.failed_rows


def kinds_from(table: Table) -> tuple[Kind, ...]:
    """What a table's rows give, the most usual first."""
    return _KINDS_FROM.get(table, ())


def muster(entries: Iterable[Entry], rules: HouseRules, only: Collection[Kind] = ALL_KINDS) -> Army:
    army = Army()
    problems: list[Problem] = []
    failed = set()
    for row in convert_rows(entries, rules, only):
        problems += row.problems
        for kind, stats in row.stats.items():
            army.results[kind].append(Result(row.entry, stats))
        army.converted_rows += bool(row.stats)
        if not row.stats:
            failed.add((row.entry.block, row.entry.row))
    # The copies that one row of a Roster asks for fail as that one row.
    army.failed_rows = len(failed)
    # Every row under a faulty header carries that header's problems.
    army.problems = list(dict.fromkeys(problems))
    return army


def convert_rows(
    entries: Iterable[Entry], rules: HouseRules, only: Collection[Kind]
) -> Iterator[Converted]:
    """Each row that is of a table that gives any of the kinds wanted."""
    wanted = {table: [k for k in kinds if k in only] for table, kinds in _KINDS_FROM.items()}
    for entry in entries:
        if kinds := wanted[entry.table]:
            yield convert_row(entry, rules, kinds, Assumptions())


def convert_row(
    entry: Entry, rules: HouseRules, kinds: Sequence[Kind], working: Assumptions
) -> Converted:
    record = entry.record
    if record is None:
        return Converted(entry, {}, entry.problems)
    stats: dict[Kind, Stats] = {}
    creature = None
    for kind in kinds:
        if isinstance(record, Commander):
            stats[kind] = to_officer(record, rules, working)
        elif kind is Kind.COUNTERS:
            stats[kind] = _counter(record, rules, working)
        else:
            creature = creature or _with_mount(record, entry.steed, rules, working)
            make = to_unit if kind is Kind.UNITS else to_skirmish_unit
            stats[kind] = make(creature, rules, working)
    notes = (_note(entry, each) for each in working.assumptions)
    return Converted(entry, stats, (*entry.problems, *notes))


def _note(entry: Entry, assumption: Assumption) -> Problem:
    """The rules quote no cell, so the group may see what they assume of a row's own figures."""
    column, text = assumption.column, assumption.text
    is_own = entry.base is None and column != MOUNT.name
    return entry.problem(Severity.NOTE, column, text, summary=text if is_own else "")


def _counter(record: Record, rules: HouseRules, working: Working) -> Counter:
    if isinstance(record, gurps.GurpsCreature):
        return bridges.to_counter(record, rules, working)
    assert isinstance(record, Troop)
    return to_counter(record, rules, working)


def _with_mount(
    record: Record, steed: Entry | None, rules: HouseRules, working: Working
) -> Creature:
    if steed is None or steed.record is None:
        return _creature(record, rules, working)
    creature = _creature(record, rules, working)
    mount = _creature(steed.record, rules, working.about("Mount", MOUNT.name))
    return creature.riding(mount)


def _creature(record: Record, rules: HouseRules, working: Working) -> Creature:
    if isinstance(record, gurps.GurpsCreature):
        return gurps.to_creature(record, rules, working)
    if isinstance(record, Troop):
        return bridges.to_creature(record, rules, working)
    assert isinstance(record, acks.Monster)
    return acks.to_creature(record, rules, working)

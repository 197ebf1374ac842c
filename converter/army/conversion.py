"""Applying the rules to one row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from converter.army.results import ConvertedRow, Stats
from converter.army.settings import Change
from converter.rules.creature import Creature
from converter.rules.house_rules import HouseRules
from converter.rules.officers import to_officer
from converter.rules.skirmish import to_skirmish_unit
from converter.rules.terms import Stat
from converter.rules.units import to_unit
from converter.rules.working import (
    Assumption,
    Assumptions,
    Figure,
    FullWorking,
    Origin,
    Topic,
    Working,
)
from converter.tables.common import MOUNT
from converter.tables.entries import Entry
from converter.tables.kinds import Kind
from converter.tables.officers import OFFICERS
from converter.tables.problems import Problem, Severity
from converter.tables.roster import ROSTER
from converter.tables.systems import SYSTEM_OF
from converter.tables.table import Table

_KINDS = {
    **{table: system.kinds for table, system in SYSTEM_OF.items()},
    OFFICERS: (Kind.OFFICERS,),
    ROSTER: tuple(Kind),
}


_LENT_BY_A_MOUNT: dict[Topic, Topic] = {
    Stat.MOVE: Stat.MOVE,
    Stat.SIZE: Stat.SIZE,
    Stat.AC: Stat.AC,
    Stat.HD: Figure.MOUNT_HD,
    Stat.THROW: Figure.CHARGE_THROW,
    Figure.DAMAGE: Figure.CHARGE,
}


def kinds_given_by(table: Table) -> tuple[Kind, ...]:
    """Lists what a table's rows give, the most usual first."""
    return _KINDS.get(table, ())


def convert_row(
    entry: Entry, kinds: Sequence[Kind], rules: HouseRules, working: Assumptions | None = None
) -> ConvertedRow:
    """Makes a row's results of some kinds, with a note on each assumption of the rules."""
    if entry.record is None:
        return ConvertedRow(entry, (), (), entry.problems)
    working = working or Assumptions()
    stats = tuple(_stats(entry, kinds, rules, working))
    notes = [_note(entry, each) for each in working.assumptions]
    return ConvertedRow(entry, kinds, stats, (*entry.problems, *notes))


def explain_row(
    entry: Entry, kinds: Sequence[Kind], rules: HouseRules, changes: Sequence[Change]
) -> ConvertedRow:
    """Converts a row, and records each step of that very calculation."""
    working = FullWorking()
    row = convert_row(entry, kinds, rules, working)
    for each in changes if row.stats else ():
        usual = f", not {each.default}" if each.default else ""
        working.show(Origin.HOUSE_RULE, "{} is {}{}", each.rule, each.value, usual)
    return replace(row, steps=working.steps)


def _stats(
    entry: Entry, kinds: Sequence[Kind], rules: HouseRules, working: Working
) -> Iterator[Stats]:
    creature = None
    for kind in kinds:
        if kind is Kind.OFFICERS:
            yield to_officer(entry.record, rules, working)
        elif kind is Kind.COUNTERS and (to_counter := SYSTEM_OF[entry.table].to_counter):
            yield to_counter(entry.record, rules, working)
        else:
            creature = creature or _creature(entry, rules, working)
            make = to_unit if kind is Kind.UNITS else to_skirmish_unit
            yield make(creature, rules, working)


def _creature(entry: Entry, rules: HouseRules, working: Working) -> Creature:
    creature = SYSTEM_OF[entry.table].to_creature(entry.record, rules, working)
    if entry.mount_row is None:
        return creature
    of_mount = working.about("Mount", MOUNT.name, _LENT_BY_A_MOUNT)
    return creature.riding(_creature(entry.mount_row, rules, of_mount))


def _note(entry: Entry, assumption: Assumption) -> Problem:
    """Makes a note of an assumption. The group may see one about the row's own figures."""
    column, text = assumption.column, assumption.text
    is_own = entry.base is None and column != MOUNT.name
    return entry.problem(Severity.NOTE, column, text, summary=text if is_own else "")

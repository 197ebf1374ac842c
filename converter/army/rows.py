"""Converting each row as a part of its army, with its leaders and those that it leads."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace

from converter.army.conversion import kinds_given_by, note_on, results_of
from converter.army.remarks import counted
from converter.army.results import ConvertedRow, Stats
from converter.army.settings import Change
from converter.army.sources import Sources
from converter.rules.house_rules import HouseRules
from converter.rules.officers import Officer
from converter.rules.posting import Posted
from converter.rules.terms import Game
from converter.rules.units import Unit
from converter.rules.working import UNRECORDED, Assumptions, FullWorking, Origin, Working
from converter.tables.common import LED_BY
from converter.tables.entries import Entry
from converter.tables.headers import TABLES
from converter.tables.kinds import Kind
from converter.tables.officers import LEADERSHIP, OFFICERS
from converter.tables.problems import Severity
from converter.tables.systems import SYSTEM_OF

_OFFICER_ALONE = "It is an officer alone, and makes no unit. To have one too, fill in Fields As"


class RowConverter:
    """Converts rows to some kinds of result. An officer lists only the rows that are `shown`."""

    def __init__(
        self,
        sources: Sources,
        rules: HouseRules,
        kinds: Collection[Kind],
        shown: Container[Entry] | None = None,
    ) -> None:
        self._order, self._rules = sources.order_of_battle, rules
        self._kinds, self._shown = kinds, shown
        self._checks_leaders = rules.plays(Game.DAW) and set(kinds) != {Kind.COUNTERS}
        self._wanted = {
            table: [kind for kind in kinds_given_by(table) if kind in kinds] for table in TABLES
        }

    def wants(self, entry: Entry) -> bool:
        """Whether a row might give any of the kinds."""
        is_officer = entry in self._order.alone and Kind.OFFICERS in self._kinds
        return bool(self._wanted[entry.table] or (is_officer and self._order.needs_officer(entry)))

    def convert(self, entry: Entry, working: Assumptions | None = None) -> ConvertedRow:
        """Makes a row's results, with a note on each assumption of the rules."""
        if entry.record is None:
            return ConvertedRow(entry, (), (), entry.problems)
        working = working or Assumptions()
        kinds, absence = self._wanted[entry.table], ""
        if entry in self._order.alone:
            kinds, absence = self._as_officer(entry), _OFFICER_ALONE
            working.show(Origin.RULING, absence)
        stats = tuple(results_of(entry, kinds, self._rules, working))
        if self._order.led_by(entry):
            stats = tuple(self._in_command(entry, each, working) for each in stats)
        notes = [note_on(entry, each) for each in working.assumptions]
        if entry.led_by and self._checks_leaders and (fault := self._order.fault(entry)):
            notes.append(entry.problem(Severity.NOTE, LED_BY.name, fault))
        return ConvertedRow(entry, kinds, stats, (*entry.problems, *notes), (), absence)

    def explain(self, entry: Entry, changes: Sequence[Change]) -> ConvertedRow:
        """Converts a row, and records each step of that very calculation."""
        working = FullWorking()
        row = self.convert(entry, working)
        for each in changes if row.stats else ():
            usual = f", not {each.default}" if each.default else ""
            working.show(Origin.HOUSE_RULE, "{} is {}{}", each.rule, each.value, usual)
        return replace(row, steps=working.steps)

    def _as_officer(self, creature: Entry) -> list[Kind]:
        """Lists what a creature gives as an officer. A troop keeps its counter, to fight with."""
        system = SYSTEM_OF[creature.table]
        is_troop = system.usual is Kind.COUNTERS or not self._rules.plays(Game.DAW)
        kinds = [Kind.OFFICERS] * self._order.needs_officer(creature)
        kinds += [Kind.COUNTERS] * (is_troop and Kind.COUNTERS in system.kinds)
        return [kind for kind in kinds if kind in self._kinds]

    def _in_command(self, entry: Entry, officer: Stats, working: Working) -> Stats:
        """Gives an officer the list of those that he leads, and notes if they are too many."""
        if not isinstance(officer, Officer):
            return officer
        led = list(self._led(entry))
        officers = {each.name.casefold(): each for each in led if isinstance(each, Officer)}
        units = [each for each in led if isinstance(each, Unit)]
        count = sum(unit.copies for unit in units if not unit.is_hero)
        divisions = sum(each.copies for each in officers.values())
        most = officer.leadership * max(1, officer.copies)
        for number, noun in ((count, "unit"), (divisions and divisions + bool(count), "division")):
            if number:
                formula = "Leads {}, and can control {}"
                working.show(Origin.GAME, formula, counted(number, noun), most)
            if number > most:
                text = f"Leads {counted(number, noun)}, but has the leadership ability for {most}"
                working.assume(LEADERSHIP.name, text)
        return replace(officer, commands=tuple(map(_with_copies, (*officers.values(), *units))))

    def _led(self, leader: Entry) -> Iterator[Stats]:
        for entry in self._order.led_by(leader):
            if entry.record and (self._shown is None or entry in self._shown):
                is_officer = entry.table is OFFICERS or entry in self._order.alone
                kind = Kind.OFFICERS if is_officer else Kind.UNITS
                results = results_of(entry, [kind], self._rules, UNRECORDED)
                yield from (each for each in results if each.copies)


def _with_copies(stats: Posted) -> str:
    return f"{stats.name} ×{stats.copies:,}" if stats.copies > 1 else stats.name

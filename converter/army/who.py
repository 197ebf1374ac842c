"""Finding whom a name means: a row, a numbered copy, a Side or a leader's division."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum, auto

from converter.army.divisions import OrderOfBattle, are_on_one_side
from converter.army.remarks import MOST_LISTED
from converter.errors import MusterError
from converter.tables.cells import one_line
from converter.tables.entries import Entry
from converter.tables.officers import OFFICERS
from converter.tables.problems import quoted

ALL, LED_BY = "All", "Led by"

_NUMBERED = re.compile(r"(.*?\S) ?#?(?<![0-9])([0-9]{1,6})")
_WITH_SIDE = re.compile(r"(.*\S) \(([^()]+)\)")
_MOST_SUGGESTIONS = 20


class Form(Enum):
    ROW = auto()
    COPY = auto()
    EVERY_COPY = auto()
    SIDE = auto()
    DIVISION = auto()


@dataclass(frozen=True, slots=True)
class Party:
    """Those whom a name means. `number` is that of a copy."""

    name: str
    form: Form
    entries: tuple[Entry, ...]
    number: int | None = None

    @property
    def full_name(self) -> str:
        return self.name if self.number is None else f"{self.name} {self.number}"

    @property
    def is_group(self) -> bool:
        return self.form in (Form.SIDE, Form.DIVISION)

    @property
    def is_ambiguous(self) -> bool:
        """Whether it has several rows of one name, or divisions from several sides."""
        if self.is_group:
            return not are_on_one_side(self.entries)
        return len({each.table is OFFICERS for each in self.entries}) < len(self.entries)


class Who:
    """An index of rows by name, side and leader.

    A Roster's rows hide any others, and those in the asker's own file hide the rest. Any name may
    end in its side, as in `Spearmen (Red)`.
    """

    def __init__(self, entries: Sequence[Entry], order: OrderOfBattle) -> None:
        self._order = order
        self._places = {entry: place for place, entry in enumerate(entries)}
        self._named = _index(entries, lambda each: each.name)
        self._sided = _index(entries, lambda each: each.side)
        self._led = _index(entries, lambda each: each.led_by)
        rostered = [each for each in reversed(entries) if each.is_rostered]
        self._users = {row: each for each in rostered for row in (each.base, each.mount_row)}
        self._suggestions = 0

    def find(
        self, name: str, takes_part: Callable[[Entry], bool], file: str | None = None
    ) -> Party | None:
        """Finds a party among the rows that take part, which an officer's does not."""
        name = one_line(name)
        if party := self.row(name, takes_part, file):
            return party
        if members := _nearest(self._sided.get(name.casefold(), ()), file):
            return Party(members[0].side or name, Form.SIDE, tuple(filter(takes_part, members)))
        if division := self._division(name, (), takes_part, file):
            return division
        if (leader := _after(LED_BY, name)) is not None:
            heads = self._rows(self._named, leader, file)
            return self._division(leader, heads, takes_part, file)
        party = self.row(_after(ALL, name) or "", takes_part, file)
        if party and party.form is Form.ROW:
            return Party(party.name, Form.EVERY_COPY, party.entries)
        return None

    def row(
        self, name: str, takes_part: Callable[[Entry], bool] = bool, file: str | None = None
    ) -> Party | None:
        """Finds a row, or a numbered copy of one."""
        names: list[tuple[str, int | None]] = [(name, None)]
        if numbered := _NUMBERED.fullmatch(name):
            names.append((numbered[1], int(numbered[2])))
        for own, number in names:
            if rows := tuple(filter(takes_part, self._rows(self._named, own, file))):
                form = Form.ROW if number is None else Form.COPY
                return Party(rows[0].name or own, form, rows, number)
        return None

    def one_row(self, name: str) -> Party:
        """Finds one row or copy, or a creature and an officer of one name, or says why not."""
        party = self.row(one_line(name))
        if party is None:
            raise MusterError(f"No row is named {quoted(name)}.{self.hint(name)}")
        check_unambiguous(party)
        return party

    def name_for(self, entry: Entry) -> str | None:
        """Gives a name that means one row alone, or None if it has none."""
        for name in (entry.name or "", f"{entry.name} ({entry.side})"):
            found = self._rows(self._named, name, entry.block.sheet.file)
            if [each for each in found if each.table is not OFFICERS] == [entry]:
                return name
        return None

    def user_of(self, entry: Entry) -> Entry | None:
        """Finds the first Roster row that is based on a row off the Roster, or that rides it."""
        return None if entry.is_rostered else self._users.get(entry)

    def hint(self, name: str) -> str:
        """Suggests a near name. It reads every name, so only the first few slips get one."""
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            return ""
        known = {key: rows[0].led_by for key, rows in self._led.items()}
        known |= {key: rows[0].side for key, rows in self._sided.items()}
        known |= {key: rows[0].name for key, rows in self._named.items()}
        near = get_close_matches(name.casefold(), known, 1)
        return f" Did you mean {quoted(known[near[0]] or '')}?" if near else ""

    def _division(
        self,
        leader: str,
        heads: Sequence[Entry],
        takes_part: Callable[[Entry], bool],
        file: str | None,
    ) -> Party | None:
        led = self._rows(self._led, leader, file)
        if not led:
            return None
        members = sorted({*heads, *self._order.under(led, True)}, key=self._places.__getitem__)
        return Party(led[0].led_by or leader, Form.DIVISION, tuple(filter(takes_part, members)))

    @staticmethod
    def _rows(index: dict[str, list[Entry]], name: str, file: str | None) -> list[Entry]:
        rows = index.get(name.casefold(), [])
        if not rows and (sided := _WITH_SIDE.fullmatch(name.casefold())):
            rows = [e for e in index.get(sided[1], ()) if (e.side or "").casefold() == sided[2]]
        return _nearest(rows, file)


def check_unambiguous(party: Party) -> None:
    if not party.is_ambiguous:
        return
    side = next((each.side for each in party.entries if each.side), None)
    advice = f", or add its side, as in {quoted(f'{party.name} ({side})')}" if side else ""
    places = "".join(f"\n  {entry.place}" for entry in party.entries[:MOST_LISTED])
    what = "leaders" if party.is_group else "rows"
    raise MusterError(
        f"Several {what} are named {quoted(party.name)}. Rename all but one{advice}:{places}"
    )


def _index(entries: Iterable[Entry], key: Callable[[Entry], str | None]) -> dict[str, list[Entry]]:
    index = defaultdict(list)
    for entry in entries:
        if name := key(entry):
            index[name.casefold()].append(entry)
    return dict(index)


def _nearest(rows: Sequence[Entry], file: str | None) -> list[Entry]:
    rostered = [each for each in rows if each.is_rostered] or rows
    return [each for each in rostered if each.block.sheet.file == file] or list(rostered)


def _after(start: str, name: str) -> str | None:
    words = f"{start} ".casefold()
    return name[len(words) :] if name.casefold().startswith(words) else None

"""Choosing sides, rows and columns by the names that the referee gives."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from converter.errors import MusterError
from converter.tables.cells import one_line
from converter.tables.entries import Entry
from converter.tables.headers import fold
from converter.tables.problems import place, quoted

_MOST_LISTED = 12


def is_same(name: str | None, other: str) -> bool:
    """Punctuation counts: "Red" and "Red?" may well be different armies."""
    return name is not None and name.casefold() == one_line(other).casefold()


def check_side(entries: Sequence[Entry], side: str) -> None:
    sides = list(dict.fromkeys(entry.side for entry in entries if entry.side))
    if not any(is_same(each, side) for each in sides):
        known = f"The sides are {listed(sides)}" if sides else "No row has a Side filled in"
        raise MusterError(f"No row is on the side {quoted(side)}. {known}.")


def kept_headings(entries: Sequence[Entry], wanted: Iterable[str]) -> tuple[str, ...]:
    """The headings that `--keep` asks for, spelt as the input spells them."""
    headers = dict.fromkeys(entry.block.header for entry in entries)
    labels = {fold(label): label for header in headers for label in header.labels if label}
    own = list(dict.fromkeys(label for header in headers for label in header.own.values()))
    for heading in wanted:
        if fold(heading) not in labels:
            known = f" Your own columns are {listed(own)}." if own else ""
            raise MusterError(f"No table has a column {quoted(heading)} to keep.{known}")
    return tuple(dict.fromkeys(labels[fold(heading)] for heading in wanted))


def named(entries: Sequence[Entry], name: str) -> Entry:
    found = [entry for entry in entries if is_same(entry.name, name)]
    if len(found) == 1:
        return found[0]
    if found:
        places = "".join(f"\n  {row_place(entry)}" for entry in found)
        raise MusterError(f"Several rows are named {quoted(name)}. Rename all but one:{places}")
    near = get_close_matches(name, [entry.name for entry in entries if entry.name], 1)
    hint = f" Did you mean {quoted(near[0])}?" if near else ""
    raise MusterError(f"No row is named {quoted(name)}.{hint}")


def row_place(entry: Entry) -> str:
    return place(entry.block.sheet.file, entry.block.sheet.name, f"row {entry.row}")


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")

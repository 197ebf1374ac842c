"""Picking the sides of a contest by name."""

from converter.army.muster import muster
from converter.army.results import Army
from converter.army.selection import Selection, rows_named
from converter.army.sources import Sources
from converter.errors import MusterError
from converter.tables.kinds import Kind
from converter.tables.problems import quoted

_NOUNS = {Kind.SKIRMISH: "skirmish unit", Kind.COUNTERS: "troop counter"}


def contender(sources: Sources, name: str, kind: Kind) -> Army:
    """Musters an army of the one skirmish unit or counter that has a name."""
    army = muster(sources, Selection.private({kind}, name))
    if not army.rows:
        table = rows_named(sources.nameable, name)[0].table
        raise MusterError(f"{quoted(name)} is a row of {table.name}, and gives no {_NOUNS[kind]}.")
    if not army.results[kind]:
        if absence := army.rows[0].absence:
            raise MusterError(f"{quoted(name)} gives no {_NOUNS[kind]}. {absence}.")
        raise MusterError("\n".join(map(str, army.rows[0].problems)))
    return army

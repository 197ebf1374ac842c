"""The results as JSON, for other programs."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial

from converter.army import Army, Result, Stats
from converter.rules.counters import Counter
from converter.rules.officers import Officer
from converter.rules.skirmish import SkirmishUnit
from converter.rules.terms import Mindless
from converter.rules.units import Unit
from converter.tables.problems import Problem
from converter.tables.settings import Change


def json_pieces(army: Army, kept: Sequence[str], changes: Sequence[Change]) -> Iterator[str]:
    """One object, with a line for each result, so that a bestiary's is never all in memory."""
    lists: dict[str, Iterable[Mapping[str, object]]] = {
        kind.value: map(partial(_result, kept=kept), results)
        for kind, results in army.results.items()
    }
    lists["problems"] = map(_problem, army.problems)
    if changes:
        lists["house_rules"] = map(asdict, changes)
    for number, (name, items) in enumerate(lists.items()):
        yield f'{"," if number else "{"}\n  "{name}": ['
        comma = ""
        for item in items:
            yield f"{comma}\n    {json.dumps(item)}"
            comma = ","
        yield "\n  ]" if comma else "]"
    yield "\n}\n"


def _result(result: Result, kept: Sequence[str]) -> dict[str, object]:
    described: dict[str, object] = {"name": result.stats.name, **_stats(result.stats)}
    if overridden := getattr(result.stats, "overridden", ()):
        described["overridden"] = [stat.attribute for stat in overridden]
    if getattr(result.stats, "is_bridged", False):
        described["extension"] = True
    if result.entry.side:
        described["side"] = result.entry.side
    if kept:
        described["kept"] = {heading: result.entry.shown(heading) for heading in kept}
    return described


def _stats(stats: Stats) -> dict[str, object]:
    match stats:
        case Unit(charge=charge):
            return {
                "source": stats.source,
                "count": stats.count,
                "size": stats.size.value,
                "move": stats.move and str(stats.move),
                "formation": stats.formation.value,
                "ac": stats.ac,
                "hd": str(stats.hd),
                "hp": stats.hp,
                "throw": stats.throw,
                "attacks": stats.attacks,
                "morale": None if isinstance(stats.morale, Mindless) else stats.morale,
                "missile": stats.missile and asdict(stats.missile),
                "charge": charge and {"throw": charge.throw, "attacks": charge.attacks},
            }
        case Officer():
            return {
                "leadership": stats.leadership,
                "strategy": stats.strategy,
                "morale": stats.morale,
            }
        case Counter():
            return {
                "source": stats.source,
                "melee": stats.melee.rating,
                "melee_damage": stats.melee.damage,
                "missile": stats.missile and stats.missile.rating,
                "missile_damage": stats.missile and stats.missile.damage,
                "hits": stats.hits,
                "ap": stats.ap,
                "shield": stats.shield and stats.shield.value,
                "defense": stats.defense,
                "missile_defense": stats.missile_defense,
            }
        case SkirmishUnit():
            return {
                "source": stats.source,
                "count": stats.count,
                "hp": stats.hp,
                "ac": stats.ac,
                **asdict(stats.melee),
            }


def _problem(problem: Problem) -> dict[str, object]:
    return {
        "severity": problem.severity.value,
        "file": problem.file,
        "sheet": problem.sheet,
        "cell": problem.cell,
        "message": problem.message,
    }

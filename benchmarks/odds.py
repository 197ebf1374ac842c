"""Working out a typical pair's odds, against playing that pair 1,000 times; and matchups."""

from pathlib import Path
from timeit import timeit

from benchmarks.armies import gurps_rows
from benchmarks.measure import in_turns, report
from converter import convert
from converter.army.contenders import contender
from converter.jobs.inputs import Inputs
from converter.jobs.matchups import matchup_pages
from converter.play.dice import DiceCup
from converter.play.fight import Fight, Fighter, _hits_lost
from converter.play.odds import odds
from converter.play.skirmish import Force, Skirmish
from converter.progress import no_progress
from converter.rules.house_rules import HouseRules
from converter.tables.kinds import Kind

ARMY = Path(__file__).parent.parent / "workbooks" / "kestrel-pass.xlsx"
LINES = 20
PAIR = ("Thanes of the pass", "Crag ogres")


def compare(what, contest, kind, entering):
    sources, rules = Inputs([ARMY]).sources, HouseRules()
    sides = [entering(contender(sources, name, kind).results[kind][0].stats) for name in PAIR]

    def work_out():
        _hits_lost.cache_clear()
        odds(contest(*sides, rules))

    def play():
        pair, cup = contest(*sides, rules), DiceCup(seed=1)
        for _ in range(1000):
            list(pair.play(cup))

    timers = (lambda each=each: timeit(each, number=1) for each in (work_out, play))
    return report(f"{what}: odds / 1,000 plays", *in_turns(9, *timers), 1)


def compare_matchups():
    """Repeated stat lines must cost next to nothing."""

    def grids(copies):
        headings, *rows = gurps_rows(LINES)
        army = convert([dict(zip(headings, row, strict=True)) for row in rows] * copies)
        return lambda: timeit(lambda: matchup_pages(army, no_progress), number=1)

    return report("Matchups, each row 5 times / once", *in_turns(3, grids(5), grids(1)), 2)


if __name__ == "__main__":
    met = (
        compare("Skirmish", Skirmish, Kind.SKIRMISH, Force),
        compare("Fight", Fight, Kind.COUNTERS, Fighter),
        compare_matchups(),
    )
    raise SystemExit(not all(met))

"""A pair's exact odds against playing it 1,000 times; matchups; and a battle's simulated odds."""

import sys
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory
from timeit import timeit

from benchmarks.armies import gurps_rows
from benchmarks.bulk import EXAMPLE, converting
from benchmarks.measure import cost, in_turns, report
from converter import convert
from converter.army.contenders import contender
from converter.jobs.inputs import Inputs
from converter.jobs.matchups import matchup_pages
from converter.play.battles import SkirmishBattle, TroopBattle
from converter.play.dice import DiceCup
from converter.play.field import Field
from converter.play.fight import Fight, Fighter, _hits_lost, plain_enemy
from converter.play.odds import odds
from converter.play.simulation import battle_odds
from converter.play.skirmish import Force, Skirmish
from converter.progress import no_progress
from converter.rules.counters import Strike
from converter.rules.house_rules import HouseRules
from converter.tables.kinds import Kind

ARMY = Path(__file__).parent.parent / "workbooks" / "kestrel-pass.xlsx"
LINES = 20
PAIR = ("Thanes of the pass", "Crag ogres")
# The command's own imports are paid for too.
SIMULATE = "import converter.cli, benchmarks.odds; benchmarks.odds.twenty_against_thirty()"


def compare(what, duel, battle, kind, entering):
    sources, rules = Inputs([ARMY]).sources, HouseRules()
    sides = [[entering(contender(sources, name, kind).results[kind][0].stats)] for name in PAIR]

    def work_out():
        _hits_lost.cache_clear()
        odds(duel(*(side[0] for side in sides), rules))

    def play():
        pair, cup = battle(*sides, rules), DiceCup(seed=1)
        for _ in range(1000):
            list(pair.play(Field(pair.start, 1), cup))

    timers = (lambda each=each: timeit(each, number=1) for each in (work_out, play))
    return report(f"{what}: odds / 1,000 plays", *in_turns(9, *timers), 1)


def compare_matchups():
    """Repeated stat lines must cost next to nothing."""

    def grids(copies):
        headings, *rows = gurps_rows(LINES)
        army = convert([dict(zip(headings, row, strict=True)) for row in rows] * copies)
        return lambda: timeit(lambda: matchup_pages(army, no_progress), number=1)

    return report("Matchups, each row 5 times / once", *in_turns(3, grids(5), grids(1)), 2)


def twenty_against_thirty():
    """Reads the small example, then simulates close sides, as they need the most trials."""
    Inputs([EXAMPLE]).sources.check_has_rows()
    rules = HouseRules()
    a, b = (
        [Fighter(plain_enemy(f"{name} {n}", strike, 4, rules, ap), tactics=50) for n in range(size)]
        for name, size, strike, ap in (
            ("Guard", 20, Strike(7, 3), 4),
            ("Raider", 30, Strike(5, 2), 3),
        )
    )
    facts = battle_odds(TroopBattle(a, b, rules), ("Guards", "Raiders"), seed=1).facts
    assert 0.4 < facts["a_wins"] < 0.6
    assert facts["margin"] <= 0.02


def compare_battle():
    with TemporaryDirectory() as scratch:
        small = Path(copy(EXAMPLE, scratch))
        timings = in_turns(
            5,
            lambda: cost(sys.executable, "-c", SIMULATE).seconds,
            lambda: converting(small).seconds,
        )
    return report("Twenty troops against thirty / converting the small example", *timings, 20)


if __name__ == "__main__":
    met = (
        compare("Skirmish", Skirmish, SkirmishBattle, Kind.SKIRMISH, Force),
        compare("Fight", Fight, TroopBattle, Kind.COUNTERS, Fighter),
        compare_matchups(),
        compare_battle(),
    )
    raise SystemExit(not all(met))

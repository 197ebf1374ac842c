"""Working out a typical pair's odds, against playing that pair 1,000 times."""

from pathlib import Path
from timeit import timeit

from benchmarks.measure import in_turns, report
from converter.army.contenders import contender
from converter.jobs.inputs import Inputs
from converter.play.dice import DiceCup
from converter.play.fight import Fight, Fighter, _hits_lost
from converter.play.odds import odds
from converter.play.skirmish import Force, Skirmish
from converter.rules.house_rules import HouseRules
from converter.tables.kinds import Kind

ARMY = Path(__file__).parent.parent / "workbooks" / "kestrel-pass.xlsx"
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


if __name__ == "__main__":
    met = (
        compare("Skirmish", Skirmish, Kind.SKIRMISH, Force),
        compare("Fight", Fight, Kind.COUNTERS, Fighter),
    )
    raise SystemExit(not all(met))

"""The odds and the rounds of a contest between two of an army's results."""

from dataclasses import asdict

from converter.army.results import Army
from converter.page.views import Json
from converter.play.dice import DiceCup
from converter.play.fight import Fight
from converter.play.matchups import plain_fight, plain_skirmish
from converter.play.odds import odds
from converter.play.reports import (
    endings,
    fight_report,
    mean_length,
    skirmish_report,
    told_apart,
    written_chance,
)
from converter.play.skirmish import Skirmish
from converter.tables.kinds import Kind

TITLES = {Kind.SKIRMISH: "Skirmish", Kind.COUNTERS: "Troop fight"}


class Match:
    """Two skirmish units or two troops, picked by their places among an army's results."""

    def __init__(self, army: Army, kind: Kind, a: int, b: int) -> None:
        self._contest: Skirmish | Fight
        if kind is Kind.SKIRMISH:
            units = told_apart(army.skirmish[a], army.skirmish[b])
            self._contest = plain_skirmish(*units, army.rules)
            self._names = [each.name for each in units]
        else:
            troops = told_apart(army.counters[a], army.counters[b])
            self._contest = plain_fight(*troops, army.rules)
            self._names = [each.name for each in troops]

    def odds(self) -> Json:
        found = odds(self._contest)
        terms = (
            "Both strike at once, with no commanders or volleys."
            if isinstance(self._contest, Skirmish)
            else f"The first blow goes to {self._names[0]}."
        )
        return {
            "endings": [
                {"text": text, "chance": chance, "shown": written_chance(chance)}
                for text, chance in endings(found, self._names)
            ],
            "about": " ".join([*mean_length(found), terms]),
        }

    def play(self, seed: int) -> Json:
        contest, cup = self._contest, DiceCup(seed=seed)
        if isinstance(contest, Skirmish):
            report, measure = skirmish_report(contest, cup), "HP"
        else:
            report, measure = fight_report(contest, cup), "hits"
        return {
            "names": self._names,
            "measure": measure,
            "start": contest.start,
            "opening": report.opening,
            "rounds": list(map(asdict, report.rounds)),
            "closing": report.closing,
        }

"""Playing a contest to its end, and telling of it in words and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from itertools import islice
from typing import TypeVar

from converter.play.dice import DiceCup, OutOfRollsError
from converter.play.fight import AttackResult, Fight, PlayedAttack
from converter.play.odds import Odds
from converter.play.skirmish import Blow, Casualties, Skirmish, casualties
from converter.rules.counters import Counter
from converter.rules.skirmish import FULL_UNIT, SkirmishUnit

T = TypeVar("T")
S = TypeVar("S", SkirmishUnit, Counter)

MOST_STEPS_PLAYED = 2000


@dataclass(frozen=True, slots=True)
class Round:
    """One round in words, and what A and B have left after it."""

    title: str
    lines: list[str]
    left: list[int]


@dataclass(frozen=True, slots=True)
class Report:
    """A contest in words, and as `facts` for JSON."""

    facts: dict[str, object]
    opening: Sequence[str]
    rounds: Sequence[Round] = ()
    closing: Sequence[str] = ()

    @property
    def lines(self) -> list[str]:
        lines = list(self.opening)
        for each in self.rounds:
            lines += ["", each.title, *(f"  {line}" for line in each.lines)]
        return [*lines, "", *self.closing] if self.closing else lines


def told_apart(a: S, b: S) -> tuple[S, S]:
    """Marks two contenders as A and B if they have one name."""
    if a.name == b.name:
        return replace(a, name=f"{a.name} (A)"), replace(b, name=f"{b.name} (B)")
    return a, b


def endings(odds: Odds, names: Sequence[str]) -> list[tuple[str, float]]:
    """Lists each victory, and any other ending that can happen, with its chance."""
    others = ("Both fall", odds.both_fall), ("Neither can hurt the other", odds.stalemate)
    return [
        (f"Victory for {names[0]}", odds.a_wins),
        (f"Victory for {names[1]}", odds.b_wins),
        *(each for each in others if each[1]),
    ]


def mean_length(odds: Odds) -> list[str]:
    rounds = odds.mean_rounds
    return [] if rounds is None else [f"It lasts {rounds:,.2f} rounds on average."]


def odds_report(odds: Odds, names: Sequence[str]) -> Report:
    facts = asdict(odds)
    if not odds.stalemate:
        del facts["stalemate"]
    lines = [f"{written_chance(chance):>7}  {ending}" for ending, chance in endings(odds, names)]
    return Report(facts, [*lines, *mean_length(odds)])


def written_chance(chance: float) -> str:
    """Writes a chance, so that a long shot is not 0% and a near thing not 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def _played(steps: Iterator[T]) -> tuple[list[T], str | None]:
    """Plays all the steps that the dice allow, and says why it stopped short if it did."""
    played: list[T] = []
    try:
        for step in islice(steps, MOST_STEPS_PLAYED):
            played.append(step)  # noqa: PERF402
    except OutOfRollsError as error:
        return played, f"The rolls have run out. The next is {error}."
    return played, "It is undecided, and was stopped." if len(played) == MOST_STEPS_PLAYED else None


def _ending(left: Sequence[int], names: Sequence[str], stopped: str | None) -> tuple[str, str]:
    match [bool(each) for each in left]:
        case [False, False]:
            return "both_fall", "Both fall."
        case [True, False]:
            return "a_wins", f"Victory for {names[0]}."
        case [False, True]:
            return "b_wins", f"Victory for {names[1]}."
    return ("unfinished", stopped) if stopped else ("stalemate", "Neither can hurt the other.")


def skirmish_report(skirmish: Skirmish, cup: DiceCup) -> Report:
    units = [force.unit for force in skirmish.forces]
    names = [unit.name for unit in units]
    rounds, stopped = _played(skirmish.play(cup))
    left = [blow.hp_left for blow in rounds[-1]] if rounds else list(skirmish.start)
    ending, said = _ending(left, names, stopped)
    lost = list(map(casualties, units, skirmish.start, left))

    lines = [
        f"{unit.name}: {hp} HP, AC {unit.ac}"
        for unit, hp in zip(units, skirmish.start, strict=True)
    ]
    in_words = []
    for number, blows in enumerate(rounds, 1):
        a, b = (blow.hp_left for blow in blows)
        struck = [*map(_blow_line, names, blows), f"HP left: {names[0]} {a}, {names[1]} {b}"]
        in_words.append(Round(f"Round {number}", struck, [a, b]))
    closing = [said, *map(_casualty_line, units, lost)]
    sides = {
        key: {"name": name, "hp": hp, **asdict(fallen)}
        for key, name, hp, fallen in zip("ab", names, left, lost, strict=True)
    }
    told = [dict(zip("ab", map(_blow_facts, blows), strict=True)) for blows in rounds]
    return Report({"ending": ending, **sides, "rounds": told}, lines, in_words, closing)


def _blow_facts(blow: Blow) -> dict[str, int]:
    return {"die": blow.stance.die, "roll": blow.roll, "damage": blow.damage, "hp": blow.hp_left}


def _blow_line(name: str, blow: Blow) -> str:
    stance = blow.stance
    rolled = f"{name}: {blow.roll} on a d{stance.die}"
    if not stance.strikes:
        return f"{rolled}, and cannot answer"
    parts = [f"{stance.base} × {stance.multiplier}"]
    parts += [f"+ {blow.margin} for the higher roll"] * (blow.margin > 0)
    parts += [f"+ {stance.bonus} in bonuses"] * bool(stance.bonus)
    scales = [f"× {Fraction(stance.count, FULL_UNIT)} for its numbers"] * (
        stance.count != FULL_UNIT
    )
    scales += ["halved for wear"] * stance.is_halved
    working = ", ".join([" ".join(parts), *scales])
    return f"{rolled}, {blow.damage} damage{' by volley' * stance.shoots} ({working})"


def _casualty_line(unit: SkirmishUnit, lost: Casualties) -> str:
    if unit.undead:
        return f"{unit.name}: {lost.dead} destroyed, of which {lost.reanimatable} can be reanimated"
    return f"{unit.name}: {lost.dead} dead, {lost.injured} injured"


def fight_report(fight: Fight, cup: DiceCup) -> Report:
    troops = [fighter.troop for fighter in fight.fighters]
    names = [troop.name for troop in troops]
    attacks, stopped = _played(fight.play(cup))
    left = list(fight.start)
    lines = [
        f"{troop.name}: attack {troop.melee}, hits {hits}, "
        f"AP {troop.marked_ap}, defense {troop.defense}"
        for troop, hits in zip(troops, left, strict=True)
    ]
    rounds: list[list[dict[str, object]]] = []
    in_words = []
    for attack in attacks:
        if attack.round > len(rounds):
            rounds += [[] for _ in range(attack.round - len(rounds))]
            tactics = (
                " (Tactics rolls: {} and {})".format(*attack.tactics) if attack.tactics else ""
            )
            in_words.append(Round(f"Round {attack.round}{tactics}", [], [*left]))
        left[1 - attack.by] = in_words[-1].left[1 - attack.by] = attack.hits_left
        rounds[-1].append(_attack_facts(attack))
        in_words[-1].lines.append(_attack_line(attack, names))
    ending, said = _ending(left, names, stopped)
    closing = [said, f"Hits left: {names[0]} {left[0]}, {names[1]} {left[1]}"]
    sides = {
        key: {"name": name, "hits": hits} for key, name, hits in zip("ab", names, left, strict=True)
    }
    return Report({"ending": ending, **sides, "rounds": rounds}, lines, in_words, closing)


def _attack_facts(attack: PlayedAttack) -> dict[str, object]:
    outcome = attack.outcome
    return {
        "by": "ab"[attack.by],
        "missile": attack.is_missile,
        "rolls": attack.rolls,
        "result": outcome.result.value,
        "critical": outcome.is_critical,
        "damage": outcome.damage,
        "ap": outcome.ap,
        "hits_lost": outcome.hits_lost,
        "hits_left": attack.hits_left,
    }


def _attack_line(attack: PlayedAttack, names: Sequence[str]) -> str:
    outcome, exchange = attack.outcome, attack.exchange
    roll, defense, *_ = attack.rolls
    line = f"{names[attack.by]} {'shoots' if attack.is_missile else 'attacks'}: "
    line += f"{roll} against {exchange.strike.rating}, "
    if outcome.result is AttackResult.MISS:
        return f"{line}a miss."
    defended = "fails" if outcome.result is AttackResult.HIT else outcome.result.value
    line += f"a {'critical' if outcome.is_critical else 'hit'}. "
    line += f"Defense {defense} against {exchange.defense}: {defended}."
    if outcome.result is AttackResult.DODGED:
        return line
    harm = f"{names[1 - attack.by]} loses {outcome.hits_lost}" if outcome.hits_lost else "no harm"
    return f"{line} Damage {outcome.damage} against AP {outcome.ap}: {harm}."

"""The commands that set two units, or two troops, against each other."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from random import randrange
from typing import Any, TypeVar

import click

from converter.army.contenders import contender
from converter.army.results import Army
from converter.commands.console import PATH, Decorator, combine_options, rules_option, say, show
from converter.errors import MusterError
from converter.jobs.inputs import Inputs
from converter.play.dice import DiceCup
from converter.play.fight import Fight, Fighter, plain_enemy
from converter.play.odds import odds
from converter.play.reports import Report, fight_report, odds_report, skirmish_report, told_apart
from converter.play.skirmish import MOST_STRATEGY, Force, Skirmish
from converter.rules.counters import Counter, Strike
from converter.rules.house_rules import HouseRules
from converter.rules.terms import Shield
from converter.tables.cells import one_line
from converter.tables.kinds import Kind
from converter.writers import terminal

C = TypeVar("C", Skirmish, Fight)

_MOST_OPENING_ROUNDS = 100


def _numbers(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> tuple[int, ...]:
    words = re.split(r"[\s,;]+", " ".join(texts).strip(" ,;"))
    if not all(re.fullmatch(r"[0-9]{0,3}", word) for word in words):
        raise click.BadParameter("give whole numbers with commas between them, such as 4,6.")
    return tuple(int(word) for word in words if word)


def _strike(_: click.Context, __: click.Parameter, text: str | None) -> Strike | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d\d?)([+-]\d{1,3})?", text.replace(" ", ""))
    if not found:
        raise click.BadParameter("write it as a counter does, such as 5+2.")
    return Strike(int(found[1]), int(found[2] or 0))


class _Percent(click.IntRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        figure: Any = str(value).removesuffix("%")
        return super().convert(figure, param, ctx)


def _for_either(name: str, text: str, **settings: Any) -> Decorator:
    """Makes the pair of options `--a-NAME` and `--b-NAME`."""
    return combine_options(
        click.option(f"--a-{name}", help=text, **settings),
        click.option(f"--b-{name}", help="The same for B.", **settings),
    )


_dice_options = combine_options(
    click.option(
        "--seed", metavar="N", type=int, help="Roll the same dice as before with this number."
    ),
    click.option(
        "--rolls",
        metavar="ROLLS",
        multiple=True,
        callback=_numbers,
        help="The dice rolled at the table, in order, such as 4,6.",
    ),
    click.option(
        "--odds", "wants_odds", is_flag=True, help="Give the chance of each ending instead."
    ),
    click.option("--json", "prints_json", is_flag=True, help="Print JSON."),
    rules_option,
    _for_either(
        "volleys",
        "Rounds that A shoots for before the two close.",
        metavar="N",
        type=click.IntRange(0, _MOST_OPENING_ROUNDS),
        default=0,
    ),
)


def _pick(path: Path, rules: Path | None, kind: Kind, *names: str) -> list[Army]:
    """Musters each named row by itself, and tells of the house rules and the rows' notes."""
    sources = Inputs([path], rules).sources
    sources.check_has_rows()
    armies = [contender(sources, name, kind) for name in names]
    say(*terminal.change_lines(armies[0].changes))
    for army in armies:
        say(*terminal.problem_lines(army.rows[0].problems))
    return armies


@click.command()
@click.argument("path", metavar="INPUT", type=PATH)
@click.argument("a")
@click.argument("b")
@_dice_options
@_for_either("commander", "A has a named commander.", is_flag=True)
@_for_either(
    "strategy",
    "The levels of Military Strategy that A's commander has.",
    metavar="N",
    type=click.IntRange(0, MOST_STRATEGY),
    default=0,
)
@_for_either(
    "spell",
    "The level of the spell cast for A in each round, such as 3 or 3,0,2.",
    metavar="LEVELS",
    multiple=True,
    callback=_numbers,
)
@_for_either("surprise", "A takes the other by surprise.", is_flag=True)
@_for_either("hp", "The HP that A has left, if it is worn.", metavar="N", type=click.IntRange(1))
def skirmish(path: Path, a: str, b: str, rules: Path | None, **options: Any) -> None:
    """Fight a skirmish between the units named A and B.

    Each round takes two rolls: A's die, then B's.
    """
    armies = _pick(path, rules, Kind.SKIRMISH, a, b)
    forces = []
    for key, unit in zip("ab", told_apart(*(army.skirmish[0] for army in armies)), strict=True):
        own = _own(options, key)
        _check_left(own["hp"], unit.hp, f"--{key}-hp", unit.name)
        if len(own["spell"]) > _MOST_OPENING_ROUNDS:
            raise MusterError(f"--{key}-spell may cover {_MOST_OPENING_ROUNDS} rounds at most.")
        if own["volleys"] and not unit.missile:
            say(f"{unit.name} has no missile of its own, so it shoots with its usual attack.")
        forces.append(Force(unit, spells=own.pop("spell"), **own))
    contest = Skirmish(forces[0], forces[1], armies[0].rules)
    _settle(contest, [force.unit.name for force in forces], skirmish_report, **_shared(options))


@click.command()
@click.argument("path", metavar="INPUT", type=PATH)
@click.argument("a")
@click.argument("b", required=False)
@_dice_options
@_for_either(
    "tactics",
    "The Tactics skill of A's side, which is rolled for the order each round.",
    metavar="PERCENT",
    type=_Percent(0, 500),
)
@click.option(
    "--first",
    type=click.Choice(["a", "b"], case_sensitive=False),
    help="Who always strikes first, as a player character does. Without this or Tactics, A does.",
)
@_for_either(
    "hits", "The hits that A has left, if it is hurt.", metavar="N", type=click.IntRange(1)
)
@click.option(
    "--enemy-attack", metavar="5+2", callback=_strike, help="Make B a plain enemy with this attack."
)
@click.option("--enemy-hits", metavar="N", type=click.IntRange(1, 2500), help="Its hits.")
@click.option("--enemy-ap", metavar="N", type=click.IntRange(0, 1000), help="Its AP, if any.")
@click.option(
    "--enemy-defense",
    metavar="+N",
    type=click.IntRange(-5, 5),
    help="What it adds to a defense of 5.",
)
@click.option(
    "--enemy-shield",
    type=click.Choice([shield.value for shield in Shield], case_sensitive=False),
    help="Its shield, if any.",
)
def fight(
    path: Path, a: str, b: str | None, rules: Path | None, first: str | None, **options: Any
) -> None:
    """Fight out a combat between the troops named A and B.

    Each attack takes three rolls: a d10 to hit, a d10 to defend, and a d6 for damage.
    """
    enemy = _own(options, "enemy")
    names = [a] if b is None or any(value is not None for value in enemy.values()) else [a, b]
    armies = _pick(path, rules, Kind.COUNTERS, *names)
    troops = [army.counters[0] for army in armies]
    if len(troops) == 1:
        troops.append(_plain_enemy(b, enemy, armies[0].rules))
    fighters = []
    for key, troop in zip("ab", told_apart(*troops), strict=True):
        own = _own(options, key)
        _check_left(own["hits"], troop.hits, f"--{key}-hits", troop.name)
        if own["volleys"] and not troop.missile:
            raise MusterError(f"{troop.name} has no missile, so it cannot have --{key}-volleys.")
        fighters.append(Fighter(troop, **own))
    contest = Fight(fighters[0], fighters[1], armies[0].rules, "ab".index(first) if first else None)
    _settle(contest, [each.troop.name for each in fighters], fight_report, **_shared(options))


def _plain_enemy(name: str | None, enemy: dict[str, Any], rules: HouseRules) -> Counter:
    if enemy["attack"] is None or enemy["hits"] is None:
        raise MusterError("Name a troop as B, or give both --enemy-attack and --enemy-hits.")
    return plain_enemy(
        one_line(name or "Enemy"),
        enemy["attack"],
        enemy["hits"],
        rules,
        ap=enemy["ap"] or 0,
        modifier=enemy["defense"] or 0,
        shield=enemy["shield"] and Shield(enemy["shield"]),
    )


def _own(options: dict[str, Any], owner: str) -> dict[str, Any]:
    start = f"{owner}_"
    return {
        key.removeprefix(start): value for key, value in options.items() if key.startswith(start)
    }


def _shared(options: dict[str, Any]) -> dict[str, Any]:
    return {key: options[key] for key in ("seed", "rolls", "wants_odds", "prints_json")}


def _check_left(left: int | None, whole: int, option: str, name: str) -> None:
    if left is not None and left > whole:
        raise MusterError(f"{option} is {left:,}, but {name} has only {whole:,} when unhurt.")


def _settle(
    contest: C,
    names: Sequence[str],
    play: Callable[[C, DiceCup], Report],
    seed: int | None,
    rolls: tuple[int, ...],
    wants_odds: bool,
    prints_json: bool,
) -> None:
    remarks = []
    if wants_odds:
        if rolls:
            raise MusterError("--odds takes no --rolls, as it counts every roll there could be.")
        report = odds_report(odds(contest), names)
    else:
        if seed is None and not rolls:
            seed = randrange(1_000_000)
            remarks.append(f"To have the same dice again, add --seed {seed}")
        cup = DiceCup(rolls, seed)
        report = play(contest, cup)
        report.facts["seed"] = seed
        if cup.unused:
            remarks.append(f"Rolls left over: {', '.join(map(str, cup.unused))}.")
    show([json.dumps(report.facts)] if prints_json else report.lines)
    say(*remarks)

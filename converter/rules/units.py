"""An ACKS creature becomes a Domains at War: Battles unit."""

from dataclasses import dataclass
from fractions import Fraction

from converter.rules.arithmetic import look_up, mean, nearest
from converter.rules.creature import Creature, HitDice
from converter.rules.dice import Roll
from converter.rules.formations import formation
from converter.rules.house_rules import HouseRules
from converter.rules.terms import Formation, Mindless, Size, System
from converter.rules.working import UNRECORDED, Origin, Working


@dataclass(frozen=True, slots=True)
class Hexes:
    march: int
    hustle: int
    charge: int

    def __str__(self) -> str:
        return f"{self.march}/{self.hustle}/{self.charge}"


@dataclass(frozen=True, slots=True)
class Unit:
    name: str
    source: System
    count: int
    size: Size
    move: Hexes
    formation: Formation
    ac: int
    hd: HitDice
    hp: int
    throw: int
    attacks: int
    morale: int | Mindless


def to_unit(creature: Creature, rules: HouseRules, working: Working = UNRECORDED) -> Unit:
    company, hd = creature.company, creature.hd.exact
    count = company.count or usual_count(creature.size, rules, working)
    return Unit(
        name=creature.name,
        source=creature.source,
        count=count,
        size=creature.size,
        move=move_in_hexes(creature.movement, rules, working),
        formation=formation(creature, working),
        ac=creature.ac,
        hd=creature.hd,
        hp=unit_hit_points(hd, count, working),
        throw=creature.throw,
        attacks=unit_attacks(creature.attacks, hd, creature.size, count, rules, working),
        morale=rules.blank_morale if company.morale is None else company.morale,
    )


def usual_count(size: Size, rules: HouseRules, working: Working = UNRECORDED) -> int:
    count = rules.unit_size(size).count
    working.show(Origin.GAME, "Count for {} creatures = {}", size, count)
    return count


def move_in_hexes(feet: int, rules: HouseRules, working: Working = UNRECORDED) -> Hexes:
    march, hustle, charge = rules.feet_per_hex
    least = 1 if feet else 0
    hexes = Hexes(
        march=max(least, nearest(Fraction(feet, march))),
        hustle=max(least, feet // hustle),
        charge=max(least, feet // charge),
    )
    origin = Origin.SOURCE if feet in (60, 90, 120) else Origin.RULING
    working.show(origin, "Move in hexes at {}' = {}", feet, hexes)
    return hexes


def unit_hit_points(hd: Fraction, count: int, working: Working = UNRECORDED) -> int:
    exact = hd * count / 15
    hp = max(1, nearest(exact))
    working.show(Origin.SOURCE, "Unit HP = {} × {} / 15 = {}, so {}", hd, count, exact, hp)
    return hp


def unit_attacks(
    rolls: tuple[Roll, ...],
    hd: Fraction,
    size: Size,
    count: int,
    rules: HouseRules,
    working: Working = UNRECORDED,
) -> int:
    damage = mean([max(roll.average, Fraction(rules.least_damage)) for roll in rolls])
    cleave = look_up(hd, rules.cleave_by_hd)
    factor = rules.unit_size(size).factor
    exact = count * (len(rolls) + cleave) * damage / (factor * Fraction(9, 2))
    attacks = max(1, nearest(exact))
    working.show(Origin.SOURCE, "Average damage of {} = {}", rolls, damage)
    working.show(Origin.GAME, "Cleave at HD {} = {}", hd, cleave)
    working.show(Origin.GAME, "Size factor for {} creatures = {}", size, factor)
    formula = "Attacks = {} × ({} + {}) × {} / ({} × 4.5) = {}, so {}"
    working.show(Origin.SOURCE, formula, count, len(rolls), cleave, damage, factor, exact, attacks)
    return attacks

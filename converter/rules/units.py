"""An ACKS creature becomes a Domains at War: Battles unit."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from converter.rules.arithmetic import look_up, mean, nearest, product
from converter.rules.creature import Company, Creature, Hexes, HitDice
from converter.rules.dice import Roll
from converter.rules.formations import formation
from converter.rules.house_rules import CLEAVE_FROM_HD, HouseRules
from converter.rules.terms import Formation, Mindless, Size, Stat
from converter.rules.working import UNRECORDED, Figure, Origin, Working


@dataclass(frozen=True, slots=True)
class AttackLine:
    """A missile line or a charge. Only a missile has a range, which is in hexes."""

    throw: int
    attacks: int
    range: int | None = None

    def __str__(self) -> str:
        reach = f", {self.range} hex{'es' * (self.range > 1)}" if self.range else ""
        return f"{self.attacks} at {self.throw}+{reach}"


@dataclass(frozen=True, slots=True)
class Unit:
    """A Domains at War unit. One that `is_bridged` rests on our own extension of the sources."""

    name: str
    source: str
    count: int
    size: Size
    move: Hexes | None
    formation: Formation
    ac: int
    hd: HitDice
    hp: int
    throw: int
    attacks: int
    morale: int | Mindless
    missile: AttackLine | None = None
    charge: AttackLine | None = None
    is_bridged: bool = False
    overridden: tuple[Stat, ...] = ()
    side: str | None = None


def to_unit(creature: Creature, rules: HouseRules, working: Working = UNRECORDED) -> Unit:
    company, hd = creature.company, creature.hd.exact(rules)
    size = (creature.mount or creature).size
    count = company.count or usual_count(size, rules, working.on(Figure.COUNT))
    unit = Unit(
        name=creature.name,
        source=creature.source,
        count=count,
        size=size,
        move=_move(creature, rules, working.on(Stat.MOVE)),
        formation=formation(creature, working.on(Stat.FORMATION)),
        ac=creature.joint_ac(working),
        hd=creature.hd,
        hp=unit_hit_points(
            _joint_hd(creature, rules, working.on(Stat.HP)), count, rules, working.on(Stat.HP)
        ),
        throw=creature.throw,
        attacks=unit_attacks(creature.attacks, hd, size, count, rules, working.on(Stat.ATTACKS)),
        morale=rules.blank_morale if company.morale is None else company.morale,
        missile=_missile(creature, size, count, rules, working),
        charge=_charge(creature.mount, count, rules, working) if creature.mount else None,
        is_bridged=creature.is_bridged,
        side=company.side,
    )
    return _overridden(unit, company, working) if company.overrides else unit


def _overridden(unit: Unit, company: Company, working: Working) -> Unit:
    stats = tuple(each.stat for each in company.overrides)
    changes = {
        stat.attribute: company.overridden(stat, getattr(unit, stat.attribute), working)
        for stat in stats
    }
    return replace(unit, **changes, overridden=stats)


def _move(creature: Creature, rules: HouseRules, working: Working) -> Hexes | None:
    feet = (creature.mount or creature).movement
    move = None if feet is None else move_in_hexes(feet, rules, working)
    return creature.mount.as_mount(Stat.MOVE, move, working) if creature.mount else move


def _joint_hd(creature: Creature, rules: HouseRules, working: Working) -> Fraction:
    own = creature.hd.exact(rules)
    if creature.mount is None:
        return own
    beast = creature.mount.hd.exact(rules)
    working.show(Origin.RULING, "HD of rider and mount = {} + {} = {}", own, beast, own + beast)
    return own + beast


def _missile(
    creature: Creature, size: Size, count: int, rules: HouseRules, working: Working
) -> AttackLine | None:
    missile = creature.missile
    if missile is None:
        return None
    working = working.about("Missile")
    rolls = (missile.damage,) * rules.missile_attacks
    attacks = unit_attacks(
        rolls, creature.hd.exact(rules), size, count, rules, working.on(Figure.MISSILE)
    )
    if missile.yards is None:
        return AttackLine(missile.throw, attacks)
    hexes = max(1, nearest(missile.yards, rules.yards_per_hex))
    formula = "Range in hexes = {} yards / {} to the nearest, at least 1 = {}"
    working.on(Figure.RANGE).show(Origin.RULING, formula, missile.yards, rules.yards_per_hex, hexes)
    return AttackLine(missile.throw, attacks, hexes)


def _charge(mount: Creature, count: int, rules: HouseRules, working: Working) -> AttackLine:
    hd = mount.hd.exact(rules)
    attacks = unit_attacks(
        mount.attacks, hd, mount.size, count, rules, working.on(Figure.CHARGE).about("Charge")
    )
    return AttackLine(
        mount.as_mount(Stat.THROW, mount.throw, working.on(Figure.CHARGE_THROW)), attacks
    )


def usual_count(size: Size, rules: HouseRules, working: Working = UNRECORDED) -> int:
    """Gives the number of creatures in a unit of a size. Small ones muster as Man-sized."""
    count = rules.counts[max(0, size.rank)]
    working.show(Origin.GAME, "Count for {} creatures = {}", size, count)
    return count


def move_in_hexes(feet: int, rules: HouseRules, working: Working = UNRECORDED) -> Hexes:
    hexes = _hexes(feet, *rules.feet_per_hex)
    origin = Origin.SOURCE if feet in (60, 90, 120) else Origin.RULING
    working.show(origin, "Move in hexes at {}' = {}", feet, hexes)
    return hexes


@lru_cache(maxsize=256)
def _hexes(feet: int, march: int, hustle: int, charge: int) -> Hexes:
    least = 1 if feet else 0
    return Hexes(
        march=max(least, nearest(feet, march)),
        hustle=max(least, feet // hustle),
        charge=max(least, feet // charge),
    )


def unit_hit_points(
    hd: Fraction, count: int, rules: HouseRules, working: Working = UNRECORDED
) -> int:
    exact = product(hd, count, over=15)
    hp = max(rules.least_unit_hp, nearest(exact))
    working.show(Origin.SOURCE, "Unit HP = {} × {} / 15 = {}, so {}", hd, count, exact, hp)
    return hp


def average_damage(rolls: tuple[Roll, ...], rules: HouseRules, working: Working) -> Fraction:
    damage = _mean_average(rolls, rules.least_damage)
    working.show(Origin.SOURCE, "Average damage of {} = {}", rolls, damage)
    return damage


# Fractions are slow, and a bestiary repeats the same few figures.
@lru_cache(maxsize=4096)
def _cleave_band(hd: Fraction) -> int:
    return look_up(hd, CLEAVE_FROM_HD, range(len(CLEAVE_FROM_HD)))


@lru_cache(maxsize=4096)
def _mean_average(rolls: tuple[Roll, ...], least: int) -> Fraction:
    return mean([max(roll.average, Fraction(least)) for roll in rolls])


def unit_attacks(
    rolls: tuple[Roll, ...],
    hd: Fraction,
    size: Size,
    count: int,
    rules: HouseRules,
    working: Working = UNRECORDED,
) -> int:
    damage = average_damage(rolls, rules, working)
    cleave = rules.cleave[_cleave_band(hd)]
    factor = rules.size_factors[max(0, size.rank)]
    exact = product(2 * count, len(rolls) + cleave, damage, over=9 * factor)
    attacks = max(rules.least_unit_attacks, nearest(exact))
    working.show(Origin.GAME, "Cleave at HD {} = {}", hd, cleave)
    working.show(Origin.GAME, "Size factor for {} creatures = {}", size, factor)
    formula = "Attacks = {} × ({} + {}) × {} / ({} × 4.5) = {}, so {}"
    working.show(Origin.SOURCE, formula, count, len(rolls), cleave, damage, factor, exact, attacks)
    return attacks

"""A GURPS creature becomes an ACKS creature."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import ceil

from converter.rules.arithmetic import look_up, nearest, rounded_up
from converter.rules.creature import Company, Creature, HitDice, Missile, fit_to_attacks
from converter.rules.dice import Roll
from converter.rules.house_rules import MOVEMENT_FROM_MOVE, HouseRules
from converter.rules.strength import StrengthDamage
from converter.rules.terms import SIZES, Shield, Size, Stat
from converter.rules.working import UNRECORDED, Figure, Origin, Working

SYSTEM = "GURPS"

Damage = Roll | StrengthDamage
# One attack: the damage of each way to use the weapon, such as swung or thrust.
Attack = tuple[Damage, ...]


@dataclass(frozen=True, slots=True)
class Move:
    basic: int
    enhanced: int | None = None


@dataclass(frozen=True, slots=True)
class Reach:
    """A half-damage range: yards, or with `per_st` the yards for each point of ST."""

    yards: Fraction
    per_st: bool = False


@dataclass(frozen=True, slots=True)
class Shot:
    skill: int
    damage: Attack
    range: Reach | None = None
    weapon: str = ""

    def roll(self, st: int, rules: HouseRules, working: Working) -> Roll:
        return _best_roll(self.damage, st, rules, working.about("Missile", "Missile Damage"))


@dataclass(slots=True)
class GurpsCreature:
    name: str
    st: int
    move: Move | None
    dodge: int
    skill: int
    damage: tuple[Attack, ...]
    dr: int = 0
    shield: Shield | None = None
    height: Fraction | None = None
    sm: int | Size | None = None
    weapon: str = ""
    attacks: int | None = None
    hp: int | None = None
    missile: Shot | None = None
    air_move: Move | None = None
    company: Company = field(default_factory=Company)


def to_creature(gurps: GurpsCreature, rules: HouseRules, working: Working = UNRECORDED) -> Creature:
    hd = hit_dice(gurps.st, rules, working.on(Stat.HD))
    return Creature(
        name=gurps.name,
        source=SYSTEM,
        hd=hd,
        movement=movement(gurps.move, rules, working.on(Stat.MOVE)) if gurps.move else None,
        air_movement=_air_movement(gurps.air_move, rules, working) if gurps.air_move else None,
        ac=armor_class(gurps.dr, bool(gurps.shield), gurps.dodge, working.on(Stat.AC)),
        throw=attack_throw(hd.dice, gurps.skill, working.on(Stat.THROW)),
        attacks=attack_rolls(
            gurps.damage, gurps.attacks, gurps.st, rules, working.on(Figure.DAMAGE)
        ),
        size=size(gurps.height, gurps.sm, rules, working.on(Stat.SIZE)),
        weapon=gurps.weapon,
        shield=bool(gurps.shield),
        company=gurps.company,
        missile=_missile(gurps.missile, gurps.st, hd, rules, working) if gurps.missile else None,
    )


def _air_movement(move: Move, rules: HouseRules, working: Working) -> int:
    return movement(move, rules, working.on(Stat.MOVE).about("In the air"))


def _missile(shot: Shot, st: int, hd: HitDice, rules: HouseRules, working: Working) -> Missile:
    throw = attack_throw(hd.dice, shot.skill, working.on(Figure.MISSILE_THROW).about("Missile"))
    yards = shot.range.yards * (st if shot.range.per_st else 1) if shot.range else None
    return Missile(throw, shot.roll(st, rules, working.on(Figure.MISSILE)), yards, shot.weapon)


def movement(move: Move, rules: HouseRules, working: Working = UNRECORDED) -> int:
    """Converts a Move to an ACKS movement rate, in feet."""
    yards = move.basic
    if move.enhanced is not None:
        yards = (move.basic + move.enhanced) // 2
        formula = "Move = ({} + {}) / 2 rounded down = {}"
        working.show(Origin.RULING, formula, move.basic, move.enhanced, yards)
    if 1 <= yards <= 7:
        feet = look_up(yards, MOVEMENT_FROM_MOVE, rules.movement_bands)
        working.show(Origin.SOURCE, "Movement at Move {} = {}'", yards, feet)
    else:
        step = rules.fast_movement_step
        feet = step * nearest(yards * rules.feet_per_fast_move, step)
        formula = "Movement = {} × {}' to the nearest {}' = {}'"
        working.show(Origin.RULING, formula, yards, rules.feet_per_fast_move, step, feet)
    return feet


def armor_class(torso_dr: int, shield: bool, dodge: int, working: Working = UNRECORDED) -> int:
    """Adds up armor, a shield, and one for each two points of Dodge over 8."""
    armor = rounded_up(torso_dr, 2)
    agility = max(0, (dodge - 8) // 2)
    ac = armor + shield + agility
    formula = "AC = {} (DR {} / 2 rounded up) + {} (shield) + {} (Dodge {}, 1 per 2 over 8) = {}"
    working.show(Origin.SOURCE, formula, armor, torso_dr, int(shield), agility, dodge, ac)
    return ac


def hit_dice(st: int, rules: HouseRules, working: Working = UNRECORDED) -> HitDice:
    plain = _hd_at(st)
    is_too_few = plain.dice < rules.least_hd
    hd = HitDice(rules.least_hd) if is_too_few else plain
    working.show(Origin.SOURCE, "HD = 1 + ({} − 10) / 5 = {}, shown as {}", st, plain.dice, hd)
    if is_too_few:
        working.show(Origin.RULING, "HD is never under {}", rules.least_hd)
    return hd


def attack_throw(hd: Fraction, skill: int, working: Working = UNRECORDED) -> int:
    throw = _throw_at(skill, *hd.as_integer_ratio())
    working.show(Origin.SOURCE, "Throw = 17 − {} − {} / 2, rounded up = {}+", hd, skill, throw)
    return throw


# Fractions are slow, and a bestiary repeats the same few figures.
@lru_cache(maxsize=4096)
def _hd_at(st: int) -> HitDice:
    return HitDice(1 + Fraction(st - 10, 5))


@lru_cache(maxsize=4096)
def _throw_at(skill: int, *hd: int) -> int:
    return ceil(17 - Fraction(*hd) - Fraction(skill, 2))


def attack_rolls(
    damage: tuple[Attack, ...],
    attacks: int | None,
    st: int,
    rules: HouseRules,
    working: Working = UNRECORDED,
) -> tuple[Roll, ...]:
    """Gives the damage roll of each attack that the creature makes."""
    rolls = tuple(_best_roll(attack, st, rules, working) for attack in damage)
    if attacks is None:
        return rolls
    fitted = fit_to_attacks(rolls, attacks, spare=rolls[0])
    if len(rolls) not in (1, attacks):
        working.assume(
            "Attacks",
            f"Attacks is {attacks} but Damage lists {len(rolls)}: "
            f"counted {', '.join(map(str, fitted))}",
        )
    return fitted


def _best_roll(attack: Attack, st: int, rules: HouseRules, working: Working) -> Roll:
    rolls = []
    for damage in attack:
        if isinstance(damage, StrengthDamage):
            rolls.append(damage.at(st, rules))
            working.show(Origin.GAME, "{} at ST {} = {}", damage, st, rolls[-1])
        else:
            rolls.append(damage)
    if len(rolls) == 1:
        return rolls[0]
    best = max(rolls, key=lambda roll: roll.average)
    working.assume("Damage", f"Damage gives a choice: counted the highest, {best}")
    return best


def size(
    height: Fraction | None, sm: int | Size | None, rules: HouseRules, working: Working = UNRECORDED
) -> Size:
    """Finds the size from height, or from SM where the two are far apart, as for a long beast."""
    if isinstance(sm, Size):
        working.show(Origin.RULING, "Size = {}", sm)
        return sm
    by_sm = Size.MAN_SIZED if sm is None else look_up(sm, rules.size_from_sm, SIZES)
    if height is not None:
        by_height = size_by_height(height)
        if sm is None or abs(by_height.rank - by_sm.rank) < rules.sm_overrules_height_at:
            working.show(Origin.SOURCE, "Size at {} feet = {}", height, by_height)
            return by_height
        working.assume(
            "Height",
            f"Height makes it {by_height.value} but SM makes it {by_sm.value}: went by SM",
        )
    working.show(Origin.RULING, "Size at SM {} = {}", sm or 0, by_sm)
    return by_sm


def size_by_height(feet: Fraction) -> Size:
    whole_feet = rounded_up(*feet.as_integer_ratio())
    for most, category in ((2, Size.SMALL), (8, Size.MAN_SIZED), (12, Size.LARGE), (20, Size.HUGE)):
        if whole_feet <= most:
            return category
    return Size.GIGANTIC if feet < 32 else Size.COLOSSAL

"""A troop in RuneQuest's terms."""

from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

from converter.rules.creature import Company
from converter.rules.dice import Dice, Roll
from converter.rules.terms import Edition, Shield

SYSTEM = "RuneQuest"


class BonusShare(Enum):
    """How much of the Damage Bonus a weapon asks for, with `+db` or `+½db`."""

    NONE = Fraction(0)
    HALF = Fraction(1, 2)
    FULL = Fraction(1)


@dataclass(frozen=True, slots=True)
class WeaponDamage:
    """A weapon's own dice and adds, and what its cell says of the damage bonus, if anything."""

    dice: Dice
    adds: int = 0
    bonus: Roll | BonusShare | None = None

    def counted_bonus(self, usual: BonusShare, damage_bonus: Roll | None) -> Roll:
        """Gives the bonus that counts. Dice in the weapon's cell stand in for the troop's own."""
        asked = self.bonus or usual
        if isinstance(asked, Roll):
            return asked
        return damage_bonus.times(asked.value) if damage_bonus and asked.value else Roll()

    def whole(self, usual: BonusShare, damage_bonus: Roll | None) -> Roll:
        bonus = self.counted_bonus(usual, damage_bonus)
        return Roll((self.dice, *bonus.dice), self.adds + bonus.adds)


@dataclass(frozen=True, slots=True)
class WeaponSkill:
    percent: Fraction
    damage: WeaponDamage
    weapon: str = ""


@dataclass(frozen=True, slots=True)
class Physique:
    con: int
    siz: int


@dataclass(frozen=True, slots=True)
class Magic:
    bladesharp: int = 0
    damage_boost: int = 0
    poison: int = 0

    def __str__(self) -> str:
        spells = (
            (self.bladesharp, f"Bladesharp {self.bladesharp}"),
            (self.damage_boost, f"Damage Boost {self.damage_boost}d6"),
            (self.poison, f"poison {self.poison}"),
        )
        return ", ".join(words for points, words in spells if points)


@dataclass(frozen=True, slots=True)
class Pace:
    """A Move, which means nothing without its edition. Only Mythras has one in feet."""

    rate: Fraction
    in_feet: bool = False


@dataclass(frozen=True, slots=True)
class Troop:
    name: str
    melee: WeaponSkill
    hp: int | Physique
    damage_bonus: Roll | None = None
    missile: WeaponSkill | None = None
    parry: Fraction | None = None
    dodge: Fraction | None = None
    ap: tuple[Fraction, ...] = ()
    shield: Shield | None = None
    magic: Magic = Magic()
    experience: int = 0
    weapon: str = ""
    move: Pace | None = None
    air_move: Pace | None = None
    edition: Edition | None = None
    siz: int | None = None
    height: Fraction | None = None
    range_yards: Fraction | None = None
    company: Company = field(default_factory=Company)

"""The columns that several tables share."""

from dataclasses import replace

from converter.rules.creature import Company, Override
from converter.rules.terms import Formation, Mindless, Shield, Stat
from converter.tables.columns import NOTHING, Column
from converter.tables.parsers import acks, words
from converter.tables.parsers.height import FEET_IN, height
from converter.tables.parsers.numbers import Whole
from converter.tables.table import Row

SHIELD_CHOICES = tuple(shield.value for shield in Shield)

NAME = Column(
    "Name",
    str,
    "What the results call this row.",
    needed=True,
    stand_ins=("Unit Name", "Unit", "Creature", "Monster", "Troop", "Officer", "Commander"),
)
SIDE = Column(
    "Side",
    str,
    "The army that it fights for. The results can be given for one side alone.",
    stand_ins=("Army",),
)
WEAPON = Column(
    "Weapon",
    str,
    "What it fights with, such as Halberd or Claws. It decides a Formation left empty.",
    synonyms=("Weapons", "Melee Weapon"),
)
MISSILE_WEAPON = Column(
    "Missile Weapon", str, "What it shoots or throws, such as Longbow.", synonyms=("Ranged Weapon",)
)
ANY_SHIELD = Column(
    "Shield",
    words.has_shield,
    "Buckler, medium, large or yes. Empty for no shield.",
    synonyms=("Shields", "Shield Size", "Shield Type"),
    choices=SHIELD_CHOICES,
)
COUNT = Column(
    "Count",
    Whole(1, 100_000, "120"),
    "Creatures in the D@W unit. Empty for the usual number at that size, such as 120 men.",
    synonyms=("Number of Creatures", "Creatures", "Quantity", "Qty"),
    numeric=True,
)
FORMATION = Column(
    "Formation",
    words.formation,
    "FF, LF or IF (formed, loose or irregular foot), FM, LM or IM (mounted), or Flyer. "
    "Empty to go by size, weapon and shield.",
    choices=tuple(formation.value for formation in Formation),
)
MORALE: Column[int | Mindless | None] = Column(
    "Morale",
    words.morale,
    "From -4 to +4, or mindless (N/A) if it never rolls. Empty for 0.",
    synonyms=("ML",),
    nothing=frozenset(),
)
UNDEAD = Column(
    "Undead",
    words.undead,
    "Yes for the undead, whose skirmish casualties differ.",
    choices=("yes", "no"),
)
SKIRMISH_COUNT = Column(
    "Skirmish Count",
    Whole(1, 100_000, "20"),
    "Creatures in the skirmish unit. Empty for 20.",
    numeric=True,
)
MOUNT = Column(
    "Mount",
    str,
    "For cavalry, the name of the row that it rides. Empty on foot.",
    nothing=NOTHING | {"foot", "on foot"},
)

HEIGHT = Column(
    "Height",
    height,
    """Such as 9', 6'2" or 2.7 m. A bare number is in feet.""",
    units=tuple(unit for unit in FEET_IN if unit.isalpha()),
)
COPIES = Column(
    "Copies",
    Whole(0, 100_000, "6"),
    "How many numbered cards and counters to print. Empty for one.",
    numeric=True,
)
SOURCE_FILE = Column("Source File", str, "Where muster import found this row.")


NOTES = Column(
    "Notes", str, "For your eyes only. Like any column that you add, it stays out of the results."
)


def _override(stat: Stat, column: Column[object], example: str) -> Column[object]:
    return replace(
        column,
        name=f"Override {stat.label}",
        help=f"Your own figure for the unit's {stat.label}, such as {example}. "
        "Empty to work it out.",
        synonyms=(f"{stat.label} Override",),
    )


_OVERRIDDEN = {
    _override(stat, column, example): stat
    for stat, column, example in (
        (Stat.MOVE, Column("", acks.hexes, ""), "2/4/6"),
        (Stat.AC, Column("", Whole(0, 100, "4"), "", numeric=True), "4"),
        (Stat.HD, Column("", acks.hit_dice, ""), "4+1"),
        (Stat.HP, Column("", Whole(1, 10_000, "12"), "", numeric=True), "12"),
        (Stat.THROW, Column("", Whole(-20, 20, "10+", label=r"\+$"), ""), "10+"),
        (Stat.ATTACKS, Column("", Whole(1, 10_000, "3"), "", numeric=True), "3"),
        (Stat.MORALE, MORALE, "+2"),
        (Stat.FORMATION, FORMATION, "IF"),
        (Stat.SIZE, Column("", words.size, ""), "Large"),
    )
}
OVERRIDES = tuple(_OVERRIDDEN)
# The template leaves these out, as other columns set the same stats.
UNOFFERED = OVERRIDES[-3:]
COMPANY = (MOUNT, COUNT, FORMATION, MORALE, UNDEAD, SKIRMISH_COUNT)
CLOSING = (COPIES, *OVERRIDES, SOURCE_FILE)


def company(row: Row) -> Company:
    return Company(
        count=row.get(COUNT),
        formation=row.get(FORMATION),
        morale=row.get(MORALE),
        undead=bool(row.get(UNDEAD)),
        side=row.get(SIDE),
        is_mounted=row.get(MOUNT) is not None,
        skirmish_count=row.get(SKIRMISH_COUNT),
        overrides=() if row.values.keys().isdisjoint(OVERRIDES) else _overrides(row),
    )


def _overrides(row: Row) -> tuple[Override, ...]:
    given = ((stat, row.get(column)) for column, stat in _OVERRIDDEN.items())
    return tuple(Override(stat, value) for stat, value in given if value is not None)

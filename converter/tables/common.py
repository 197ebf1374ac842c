"""The columns that several tables share."""

from converter.rules.creature import Company
from converter.rules.terms import Formation, Mindless, Shield
from converter.tables.columns import NOTHING, Column
from converter.tables.parsers import words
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
    "The army that it fights for. Use --side to give one army alone.",
    stand_ins=("Army",),
)
WEAPON = Column(
    "Weapon",
    str,
    "What it fights with, such as Halberd or Claws. It decides a Formation left empty.",
    synonyms=("Weapons", "Melee Weapon"),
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
    "Leave it empty: cavalry is not converted yet.",
    nothing=NOTHING | {"foot", "on foot"},
)

COMPANY = (COUNT, FORMATION, MORALE, UNDEAD, SKIRMISH_COUNT)


def company(row: Row) -> Company:
    return Company(
        count=row.get(COUNT),
        formation=row.get(FORMATION),
        morale=row.get(MORALE),
        undead=bool(row.get(UNDEAD)),
        skirmish_count=row.get(SKIRMISH_COUNT),
    )

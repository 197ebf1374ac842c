"""The GURPS table."""

from converter.rules.gurps import Attack, GurpsCreature
from converter.tables.columns import Column
from converter.tables.common import ANY_SHIELD, COMPANY, MOUNT, NAME, SIDE, WEAPON, company
from converter.tables.parsers import gurps
from converter.tables.parsers.acks import ATTACK_COUNT
from converter.tables.parsers.height import FEET_IN, height
from converter.tables.parsers.numbers import Whole
from converter.tables.table import Row, Table

ST = Column(
    "ST",
    Whole(0, 1000, "10", label=r"\[-?\d+\]$"),
    "Strength, such as 10.",
    needed=True,
    synonyms=("Strength", "STR"),
    numeric=True,
)
MOVE = Column(
    "Move",
    gurps.move,
    "Move after encumbrance, such as 5, or 8/16 with Enhanced Move.",
    needed=True,
    synonyms=("Movement", "MV"),
    stand_ins=("Basic Move",),
)
DODGE = Column(
    "Dodge",
    gurps.dodge,
    "Dodge after encumbrance and without the shield's bonus, such as 8. Of 7 (9), the 7 counts.",
    needed=True,
)
SKILL = Column(
    "Skill",
    Whole(0, 50, "12"),
    "Its skill with the melee weapon, such as 12.",
    needed=True,
    synonyms=("Weapon Skill", "Attack Skill", "Melee Skill", "Skill Level"),
    numeric=True,
)
DAMAGE: Column[tuple[Attack, ...]] = Column(
    "Damage",
    gurps.damage,
    "Such as 1d+2 cut or sw+1. Put a comma between the damages of several attacks.",
    needed=True,
    synonyms=("Dmg", "Melee Damage", "Weapon Damage"),
)
DR = Column(
    "DR",
    gurps.damage_resistance,
    "Torso DR, armor and hide together, such as 3. Of 4/2*, the 4 counts. Empty for 0.",
    synonyms=("Damage Resistance", "Torso DR", "DR (torso)"),
    stand_ins=("Armor", "Armour"),
)
HEIGHT = Column(
    "Height",
    height,
    """Such as 9', 6'2" or 2.7 m. A bare number is in feet. Empty to go by SM.""",
    units=tuple(unit for unit in FEET_IN if unit.isalpha()),
)
SM = Column(
    "SM",
    gurps.size_modifier,
    "Size Modifier, such as +1, or an ACKS size, such as Large. "
    "With no Height or SM, it is Man-sized.",
    synonyms=("Size Modifier", "Size Mod"),
    stand_ins=("Size",),
)
ATTACKS = Column(
    "Attacks",
    ATTACK_COUNT,
    "Weapons held, or natural weapons: a griffon has 3. Empty for one for each damage listed.",
    synonyms=("Number of Attacks", "No. of Attacks"),
    numeric=True,
)


def _creature(row: Row) -> GurpsCreature:
    return GurpsCreature(
        name=row[NAME],
        st=row[ST],
        move=row[MOVE],
        dodge=row[DODGE],
        skill=row[SKILL],
        damage=row[DAMAGE],
        dr=row.get(DR) or 0,
        shield=bool(row.get(ANY_SHIELD)),
        height=row.get(HEIGHT),
        sm=row.get(SM),
        weapon=row.get(WEAPON) or "",
        attacks=row.get(ATTACKS),
        company=company(row),
    )


GURPS = Table(
    name="GURPS",
    about="Creatures in GURPS stats. Each row gives a D@W unit and a skirmish unit.",
    keys=(ST,),
    columns=(
        *(NAME, SIDE, ST, MOVE, DODGE, SKILL, DAMAGE),
        *(WEAPON, ATTACKS, DR, ANY_SHIELD, HEIGHT, SM, *COMPANY, MOUNT),
    ),
    record=_creature,
)

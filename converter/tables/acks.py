"""The ACKS table."""

from converter.rules.acks import Monster, Movement, Routine
from converter.rules.terms import Size
from converter.tables.columns import CellError, Column
from converter.tables.common import ANY_SHIELD, CLOSING, COMPANY, NAME, SIDE, WEAPON, company
from converter.tables.parsers import acks, words
from converter.tables.parsers.base import ParseError
from converter.tables.parsers.numbers import Whole
from converter.tables.problems import quoted
from converter.tables.table import Either, Row, Table

MOVEMENT = Column(
    "Movement",
    acks.movement,
    "In feet, such as 120' (40'). Put - to use Other Movement instead.",
    synonyms=("Move", "MV", "Movement Rate"),
    units=("ft", "feet"),
)
AC = Column(
    "AC",
    acks.armor_class,
    "Armor class, shield included, such as 4.",
    needed=True,
    synonyms=("Armor Class", "Armour Class"),
    stand_ins=("Armor", "Armour"),
)
HD = Column(
    "HD",
    acks.hit_dice,
    "Hit dice, such as 3, 4+1, 1-1 or 1/2.",
    needed=True,
    synonyms=("Hit Dice", "Hit Die"),
)
DAMAGE: Column[acks.DamageLine] = Column(
    "Damage",
    acks.damage,
    "Such as 1d8, or 1d4/1d4/1d6 for several attacks.",
    needed=True,
    synonyms=("Dmg",),
)
# Kept as text until it is needed: beside a walking rate, it may say anything.
OTHER_MOVEMENT = Column(
    "Other Movement",
    str,
    "Such as Fly 240' or Swim 120'. It counts only where there is no Movement.",
    synonyms=("Other Move", "Special Movement"),
)
ATTACKS = Column(
    "Attacks",
    acks.routines,
    "Such as 1, or 3 (2 claws, bite). Empty for one for each damage listed.",
    synonyms=("Number of Attacks", "No. of Attacks"),
)
THROW = Column(
    "Throw",
    Whole(-20, 20, "10+", label=r"\+$"),
    "The attack throw, such as 10+. Empty to go by HD.",
    synonyms=("Attack Throw",),
)
SIZE = Column(
    "Size",
    words.size,
    "From Small to Colossal. Empty to go by HD.",
    synonyms=("Size Category",),
    choices=tuple(size.value for size in Size),
)


def _monster(row: Row) -> Monster:
    return Monster(
        name=row[NAME],
        movement=row.get(MOVEMENT) or _other_movement(row[OTHER_MOVEMENT]),
        ac=row[AC],
        hd=row[HD],
        damage=row[DAMAGE].blows,
        routine=_routine(row),
        throw=row.get(THROW),
        size=row.get(SIZE),
        weapon=row.get(WEAPON) or "",
        shield=bool(row.get(ANY_SHIELD)),
        company=company(row),
    )


def _other_movement(text: str) -> Movement:
    try:
        return acks.movement(text)
    except ParseError as error:
        raise CellError(OTHER_MOVEMENT, f"Other Movement is {quoted(text)}: {error}") from None


def _routine(row: Row) -> Routine | None:
    """Picks the attacks that go with the damage counted, or else the first alternative."""
    routines = row.get(ATTACKS)
    if not routines:
        return None
    paired = row[DAMAGE].alternative
    routine = next(filter(None, (*routines[paired : paired + 1], *routines)))
    if len(routines) > 1:
        row.note(ATTACKS, f"Attacks gives a choice: counted {routine.count}")
    return routine


ACKS = Table(
    name="ACKS",
    about="Creatures in ACKS stats. Each row gives a D@W unit and a skirmish unit.",
    keys=(HD,),
    columns=(
        *(NAME, SIDE, MOVEMENT, AC, HD, DAMAGE, ATTACKS, THROW, SIZE),
        *(WEAPON, ANY_SHIELD, OTHER_MOVEMENT, *COMPANY, *CLOSING),
    ),
    record=_monster,
    either=Either(
        (MOVEMENT,), (OTHER_MOVEMENT,), "Give its rate in feet, such as 120', or 0 if it stays put."
    ),
)

"""What a GURPS creature's traits and skills say of it, on a character sheet or in a stat block."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from converter.tables import officers
from converter.tables.common import MORALE, NAME, UNDEAD
from converter.tables.drafts import Draft

_MOST_LEVELS = 20

_META = r"(?:meta-trait:? )?"
_MINDLESS = re.compile(rf"{_META}(?:automaton|slave mentality|mindless)\b.*")
_UNDEAD = re.compile(
    rf"""social[ ]stigma\b.*\b(?:un)?dead\b.*
        |{_META.replace(" ", "[ ]")}(?:(?:intact|mummified|rotting|skeletal|corporeal|spectral)[ ])?
         (?:undead|corpse|zombie|skeleton|vampire|lich|mummy|ghost)
         (?:[ ](?:racial[ ])?template)?(?:[ ]\(.*)?""",
    re.VERBOSE,
)
_ORDINARY = re.compile(r"physical|mundane|non-?magic|except|\bnot (?:vs|against)|all but|\bmelee")
_HARMS = re.compile(
    r"fire|heat|burn|cold|ice\b|acid|electri|lightning|energy|magic|psi|toxic|poison|corro|sonic"
    r"|crush|cut|impal|pierc|fall|missile|ranged|spell|holy|radiation|vs|against"
)
_GROUND = re.compile(r"\b(?:ground|land|running)\b")
_NOT_GROUND = re.compile(r"\b(?:air|water|space|flight|flying|swimming|tunnel\w*)\b|@")


@dataclass(frozen=True, slots=True)
class Trait:
    """One advantage or disadvantage.

    `detail` is its notes and modifiers. With no `levels`, any number in its name counts.
    """

    name: str
    detail: str = ""
    levels: Fraction | None = None

    def is_(self, start: str) -> bool:
        return self.name.lower().startswith(start)

    @property
    def level(self) -> Fraction:
        if self.levels is not None:
            return min(max(self.levels, Fraction(0)), Fraction(_MOST_LEVELS))
        unbracketed = re.sub(r"\([^()]*\)|\[.*", "", self.name)
        found = re.search(r"\d{1,2}/2|\d{0,2}\.?\d{1,2}", unbracketed)
        return min(Fraction(found[0] if found else 1), Fraction(_MOST_LEVELS))


def nature_cells(traits: Iterable[Trait], iq: int | None) -> dict[str, str]:
    names = [
        f"{each.name} {each.detail}" if each.name.lower() == "social stigma" else each.name
        for each in traits
    ]
    is_mindless = iq == 0 or any(_MINDLESS.fullmatch(name.lower()) for name in names)
    return {
        MORALE.name: "mindless" if is_mindless else "",
        UNDEAD.name: "yes" if any(_UNDEAD.fullmatch(name.lower()) for name in names) else "",
    }


def extra_attacks(traits: Iterable[Trait]) -> list[Trait]:
    return [trait for trait in traits if trait.is_("extra attack")]


def is_limited(said: str) -> bool:
    """Whether the words on some DR limit it to other harm than that of ordinary weapons."""
    said = re.sub(r"limited use|\b(?:effects|attacks) that just.*", "", said.lower())
    limit = re.search(r"\b(?:limited|only|vs\.?|versus|against)(?!\w)", said)
    return bool(
        limit and not _ORDINARY.search(said) and (limit[0] != "only" or _HARMS.search(said))
    )


def move_cell(move: int, traits: Iterable[Trait]) -> str:
    """Writes the Move cell. A level of Enhanced Move doubles top speed, and half adds half."""
    levels = sum(each.level for each in traits if each.is_("enhanced move") and _is_on_ground(each))
    doublings, part = divmod(min(levels, _MOST_LEVELS), 1)
    top = int(move * 2**doublings * (1 + part))
    return f"{move}/{top}" if top > move else str(move)


def _is_on_ground(trait: Trait) -> bool:
    for said in (trait.name.lower(), trait.detail.lower()):
        if _GROUND.search(said) or _NOT_GROUND.search(said):
            return bool(_GROUND.search(said))
    return True


def officer(creature: Draft, skills: Mapping[str, int], iq: int | None) -> list[Draft]:
    """Drafts the officer's row of a creature that has Leadership or Strategy.

    `skills` are by name, with any specialty after it in brackets.
    """
    cells = {}
    for column in (officers.LEADERSHIP, officers.STRATEGY):
        known = {
            name.lower(): level for name, level in skills.items() if name.startswith(column.name)
        }
        if known:
            cells[column.name] = str(known.get("strategy (land)", max(known.values())))
    if not cells:
        return []
    cells |= {NAME.name: creature.name, officers.IQ.name: "" if iq is None else str(iq)}
    return [
        Draft(officers.OFFICERS.name, cells, creature.line, is_whole_file=creature.is_whole_file)
    ]

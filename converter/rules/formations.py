"""The formation of a unit whose row names none."""

import re

from converter.rules.creature import Creature
from converter.rules.terms import Formation
from converter.rules.working import UNRECORDED, Origin, Working

# "Horn bow" and "claw hammer" are made, not grown.
_NATURAL_WEAPON = re.compile(
    r"""(?<![a-z])(?:antenna|antler|beak|bite|brawling|butt|claw|constrict(?:ion)?|envelop(?:ment)?
        |fang|feeler|fist|gore|hoof|hoove|horn|jaw|kick|mandible|natural|paw|pinch?er
        |proboscis|pseudopod|punch(?:e)?|slam|snakebite|spine|sting(?:er)?|stomp|striker|tail|talon
        |teeth|tentacle|touch|trample|tusk|unarmed)s?\b
        (?![ -](?:bow|hammer|club|dagger|knife|spear|sword))""",
    re.IGNORECASE | re.VERBOSE,
)
_POLEARM_OR_TWO_HANDED = re.compile(
    r"""\b(?:pole[ -]?(?:arm|axe?|hammer)|pollaxe?|pike|sarissa|(?:long|short|boar)?spear|lance
        |trident|halberd|glaive|bill(?:hook)?|guisarme|voulge|bardiche|partisan|ranseur|naginata
        |(?:two|2)[ -]?hand(?:ed|er)?|2h|great[ -]?(?:sword|axe?|club)|dane[ -]axe?|maul
        |zweih[aä]nder|claymore|(?:quarter)?staff|scythe)s?\b""",
    re.IGNORECASE | re.VERBOSE,
)


def formation(creature: Creature, working: Working = UNRECORDED) -> Formation:
    if creature.company.formation:
        return creature.company.formation
    if creature.flying:
        chosen, reason = Formation.FLYER, "it moves by flying"
    elif creature.size.rank > 0:
        chosen, reason = Formation.IRREGULAR_FOOT, "it is larger than man-sized"
    elif _NATURAL_WEAPON.search(creature.weapon):
        chosen, reason = Formation.IRREGULAR_FOOT, "it fights with natural weapons"
    elif creature.shield:
        chosen, reason = Formation.FORMED_FOOT, "it has a shield"
    elif _POLEARM_OR_TWO_HANDED.search(creature.weapon):
        chosen, reason = Formation.FORMED_FOOT, "it has a polearm or a two-handed weapon"
    else:
        chosen, reason = Formation.LOOSE_FOOT, "it has no shield, polearm or two-handed weapon"
    working.show(Origin.RULING, "Formation = {}, as {}", chosen, reason)
    return chosen

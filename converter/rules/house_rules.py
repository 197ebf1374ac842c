"""The constants of the rules that no source text states, with their defaults."""

from dataclasses import dataclass
from fractions import Fraction

from converter.rules.terms import Size


@dataclass(frozen=True, slots=True)
class UnitSize:
    count: int
    factor: int


@dataclass(frozen=True, slots=True)
class HouseRules:
    """A tuple of pairs is a table for `look_up`: each entry holds from its figure upward."""

    feet_per_fast_move: int = 20
    least_hd: Fraction = Fraction(1, 4)
    least_damage: int = 1
    swing_st_bonus: int = 3
    size_by_sm: tuple[tuple[int, Size], ...] = (
        (-3, Size.SMALL),
        (-2, Size.MAN_SIZED),
        (1, Size.LARGE),
        (2, Size.HUGE),
        (3, Size.GIGANTIC),
        (5, Size.COLOSSAL),
    )
    sm_overrules_height_at: int = 2

    size_by_hd: tuple[tuple[int, Size], ...] = (
        (0, Size.MAN_SIZED),
        (4, Size.LARGE),
        (9, Size.HUGE),
        (15, Size.GIGANTIC),
    )
    throw_by_hd: tuple[tuple[int, int], ...] = (
        *((1, 10), (2, 9), (3, 8), (4, 7), (5, 6), (6, 5), (7, 4), (8, 3)),
        *((10, 2), (12, 1), (14, 0), (16, -1), (18, -2), (20, -3), (22, -4)),
    )

    man_sized: UnitSize = UnitSize(count=120, factor=60)
    large: UnitSize = UnitSize(count=60, factor=40)
    huge: UnitSize = UnitSize(count=20, factor=30)
    gigantic: UnitSize = UnitSize(count=5, factor=20)
    colossal: UnitSize = UnitSize(count=1, factor=10)
    feet_per_hex: tuple[int, int, int] = (60, 30, 20)
    cleave_by_hd: tuple[tuple[Fraction, Fraction], ...] = (
        (Fraction(0), Fraction("0.35")),
        (Fraction("1.25"), Fraction("0.5")),
        (Fraction("2.25"), Fraction("0.65")),
        (Fraction("3.25"), Fraction("0.85")),
        (Fraction("4.25"), Fraction("1.1")),
        (Fraction("5.25"), Fraction("1.4")),
        (Fraction("6.25"), Fraction("1.75")),
        (Fraction("7.25"), Fraction("2.15")),
        (Fraction("8.25"), Fraction("2.7")),
        (Fraction("9.25"), Fraction("3.33")),
        (Fraction("10.25"), Fraction("4.15")),
    )
    blank_morale: int = 0

    most_leadership: int = 8
    leadership_default: int = -5

    die_ladder: tuple[int, ...] = (2, 3, 4, 6, 8, 10, 12, 20)

    blank_defense: int = 5

    def unit_size(self, size: Size) -> UnitSize:
        """Small creatures muster as Man-sized ones."""
        by_rank = (self.man_sized, self.large, self.huge, self.gigantic, self.colossal)
        return by_rank[max(0, size.rank)]

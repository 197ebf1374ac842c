"""Rounding and table look-ups as the games do them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")


def nearest(value: Fraction) -> int:
    """The nearest whole number, with halves going up where `round` sends them to the even one."""
    return (2 * value.numerator + value.denominator) // (2 * value.denominator)


def mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)


def look_up(value: Fraction | int, table: Sequence[tuple[Fraction | int, T]]) -> T:
    """The entry of the highest row that `value` reaches, or else of the first row."""
    return next((entry for start, entry in reversed(table) if value >= start), table[0][1])

"""Rounding and table look-ups as the games do them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")


def nearest(value: Fraction | int, divisor: int = 1) -> int:
    """Divides, to the nearest whole number. Halves go up, where `round` sends them to the even."""
    numerator, denominator = value.as_integer_ratio()
    denominator *= divisor
    return (2 * numerator + denominator) // (2 * denominator)


def nearest_even(value: Fraction) -> int:
    """Rounds to the nearest whole number, with halves to the even one, as D@W does."""
    numerator, denominator = value.as_integer_ratio()
    whole, rest = divmod(2 * numerator + denominator, 2 * denominator)
    return whole if rest else whole - whole % 2


def rounded_up(value: int, divisor: int) -> int:
    return -(-value // divisor)


def product(*factors: Fraction | int, over: int) -> Fraction:
    """Multiplies and divides in one step, as it is slow to reduce a fraction after each."""
    numerator, denominator = 1, over
    for factor in factors:
        above, below = factor.as_integer_ratio()
        numerator, denominator = numerator * above, denominator * below
    return Fraction(numerator, denominator)


def mean(values: Sequence[Fraction]) -> Fraction:
    first, *others = values
    return sum(others, first) / len(values) if others else first


def look_up(value: Fraction | int, starts: Sequence[Fraction | int], entries: Sequence[T]) -> T:
    """Finds the last entry whose start `value` reaches.

    With one more entry than starts, the first holds below them all.
    """
    below = len(entries) - len(starts)
    for index in reversed(range(len(starts))):
        if value >= starts[index]:
            return entries[index + below]
    return entries[0]

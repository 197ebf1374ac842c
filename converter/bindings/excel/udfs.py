"""Telling xlwings about the worksheet functions. Its decorators act only on Windows."""

from collections.abc import Iterable
from typing import Any

import xlwings
from xlwings.conversion import Accessor, Converter, Pipeline

from converter.bindings.excel.app import spare_other_excels
from converter.bindings.excel.cells import read_range
from converter.errors import MusterError
from converter.tables.problems import shortened
from converter.worksheet.definitions import Definition

# One longer text makes Excel show #VALUE! in place of a function's whole result.
_LONGEST_TEXT = 255


class _Result(Converter):
    @classmethod
    def write_value(cls, value: object, options: object) -> object:
        if isinstance(value, list):
            return [cls.write_value(each, options) for each in value]
        return shortened(value, _LONGEST_TEXT) if isinstance(value, str) else value


class _Cells(Accessor):
    """Hands a function its argument with error values kept, which xlwings would make empty."""

    @classmethod
    def reader(cls, options: object) -> Pipeline:
        return Pipeline([cls._read])

    @staticmethod
    def _read(context: Any) -> None:
        if context.range is not None:
            try:
                context.value = read_range(context.range)
            except MusterError as error:
                context.value = error


def register(definitions: Iterable[Definition]) -> None:
    spare_other_excels()
    for definition in definitions:
        # Naming the converters keeps xlwings from choosing them by the type hints.
        xlwings.ret(_Result)(definition.call)
        for argument in definition.arguments:
            xlwings.arg(argument.name, _Cells, doc=argument.takes.help)(definition.call)
        # Last, as each of the others sets the category back to xlwings' own.
        xlwings.func(category="Musterroll")(definition.call)

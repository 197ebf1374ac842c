"""Musterroll: spreadsheet rows in, Domains at War units and troop counters out.

>>> import converter
>>> converter.convert([{"Name": "Captain", "Leadership": 14, "Strategy": 12}]).officers[0].morale
4
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from converter.api import (
        Army,
        Counter,
        MusterError,
        Officer,
        Problem,
        Severity,
        SkirmishUnit,
        Unit,
        convert,
    )
else:

    def __getattr__(name: str) -> object:
        """Loads the API on first use, so that the command and the spreadsheets start sooner."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from converter import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]


__all__ = [
    "Army",
    "Counter",
    "MusterError",
    "Officer",
    "Problem",
    "Severity",
    "SkirmishUnit",
    "Unit",
    "convert",
]

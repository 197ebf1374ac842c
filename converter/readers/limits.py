"""How large one input file may be."""

import json
from io import BytesIO
from typing import Any
from zipfile import ZipFile, is_zipfile

from converter.errors import UnreadableFileError

MEGABYTE = 1_000_000
MAX_JSON_DEPTH = 100
MAX_TEXT_BYTES = 50 * MEGABYTE
MAX_UNPACKED_BYTES = 300 * MEGABYTE


def check_unpacked_size(content: bytes) -> None:
    """Refuses a workbook that is a zip, and unpacks to too much."""
    if is_zipfile(BytesIO(content)):
        with ZipFile(BytesIO(content)) as parts:
            if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED_BYTES:
                most = MAX_UNPACKED_BYTES // MEGABYTE
                raise UnreadableFileError(f"The workbook unpacks to more than {most} MB: split it")


def read_json(content: bytes) -> Any:
    """Loads a JSON file that is not nested too deep. Raises ValueError if it is not JSON."""
    too_deep = UnreadableFileError(f"The file nests more than {MAX_JSON_DEPTH} levels deep")
    try:
        loaded = json.loads(content)
    except RecursionError:
        raise too_deep from None
    level = [loaded] if isinstance(loaded, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return loaded

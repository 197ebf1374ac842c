"""Where a path really leads."""

import os
from pathlib import Path


def real_path(path: Path) -> Path:
    """Follows links as far as they go. Before Python 3.13, `Path.resolve` raises at a loop."""
    return Path(os.path.realpath(path))

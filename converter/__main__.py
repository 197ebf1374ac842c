"""The way in, for `muster` and for `python -m converter`."""

import atexit
import gc


def main() -> None:
    try:
        from converter import cli
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    # Or Python would sweep every object of a bestiary once more on its way out.
    atexit.register(gc.freeze)
    cli.main()


if __name__ == "__main__":
    main()

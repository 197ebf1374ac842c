"""`python -m converter`, for where the `muster` command is not on the path."""

from converter.cli import main

main()

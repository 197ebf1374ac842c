"""Writers turn results and table declarations into workbooks, JSON and terminal text."""

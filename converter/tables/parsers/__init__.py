"""Cell parsers. Each takes a cell's text and gives a value, or raises ParseError."""

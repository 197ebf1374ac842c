"""The Python side of the page in `web/`: requests in, and JSON or a file's bytes out."""

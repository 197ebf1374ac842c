"""Readers turn files into sheets of cells, and know nothing of what the cells mean."""

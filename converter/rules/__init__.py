"""The games' arithmetic: exact, standard library only, and blind to files and spreadsheets."""

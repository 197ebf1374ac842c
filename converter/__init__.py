"""Musterroll: spreadsheet rows in, Domains at War units and troop counters out."""

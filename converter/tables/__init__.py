"""What an input table is: its columns, how their cells read, and how rows become records."""

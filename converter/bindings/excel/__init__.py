"""Reading and writing a running Excel, through xlwings."""

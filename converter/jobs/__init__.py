"""The jobs that touch a disk or another program: finding, saving, watching and installing."""

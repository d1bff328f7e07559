"""`python -m kismet_table` is the same as `kismet-table`."""

from kismet_table.cli import main

main()

"""One module for each subcommand of `kismet-table`."""

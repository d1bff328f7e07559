"""The profile of one table, and how it is measured. Internal: use `kismet_table`."""

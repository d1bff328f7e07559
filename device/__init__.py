"""The serial dice tray. Internal: use `kismet_table`."""

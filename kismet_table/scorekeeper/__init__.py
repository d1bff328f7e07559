"""The live table: takes throws and taps, saves moves, reports its state. Internal: use `kismet_table`."""

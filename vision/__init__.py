"""Frames in, throws out. Knows nothing of turns. Internal: use `kismet_table`."""

"""The rules, the game as a function of its moves, and exact advice. Internal: use `kismet_table`."""

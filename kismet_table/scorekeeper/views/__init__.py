"""The table as JSON. The page works out no points and no legal moves, so they are spelled out here."""

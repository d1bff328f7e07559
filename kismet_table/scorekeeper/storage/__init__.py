"""What the family stores, in one SQLite file."""

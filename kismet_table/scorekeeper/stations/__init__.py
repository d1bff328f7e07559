"""The sources of real dice. Each hands the table what it saw, and none changes the game."""

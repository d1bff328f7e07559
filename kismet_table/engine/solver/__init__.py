"""The exact worth of every position. Numbers only, and no words."""

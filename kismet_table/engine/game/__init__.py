"""The rules, the card and the log. Knows nothing of odds."""

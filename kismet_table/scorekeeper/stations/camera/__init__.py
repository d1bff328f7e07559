"""The camera as a station: which one is used, what it sees, and its pictures."""

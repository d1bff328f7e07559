"""What throws and taps make of a game. All of it is pure: no lock, clock, disk or thread."""

"""Kismet with real dice: score a roll, get exact advice, read a picture."""

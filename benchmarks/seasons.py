"""The family's screens with 500 and 5,000 games, and importing 1,000 and 10,000.

The games are seeded four-player paper games, with 60 played ones as the latest, so that the progress chart is
full. Each screen is opened in Chromium over loopback, and timed from its address to its content.
"""

FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")

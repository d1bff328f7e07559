"""Composed play, to fit and measure the follower.

composer (who does what) -> film (what moves when) -> stage (frames) -> evenings (sightings, kept on disk)
    -> examples -> fit (weights)
    -> replay (what a turn costs)

Lengths are in die edges, and times in seconds.
"""

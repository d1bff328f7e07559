"""Simulated evenings of play, on which the follower's weights are fitted and its accuracy is measured.

    habits -> film (what moves when) -> stand_in (sightings) -> fit (weights)
                                     -> studio, lens (frames) -> the watcher -> replay (a score)

Lengths are in die edges, and times in seconds.
"""

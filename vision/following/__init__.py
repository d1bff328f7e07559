"""Follows dice over time: which lay still, which were slid, and which were thrown.

    frames -> watcher -> sightings -> follower -> landings -> keepers.join -> throws

Only `watcher` and `motion` touch pixels. The rest has no camera, clock or thread.
"""

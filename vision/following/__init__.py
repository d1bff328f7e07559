"""Follows dice over time: which lay still, which were moved, and which were thrown.

    frame -> sighter (scene) -> sighting -> account (traffic, tracks)
          -> follower (explanations, signs, verdict) -> landing

`watcher` joins the two. Only `sighter` and `scene` touch pixels; the rest has no camera, clock or thread.
"""

"""Follows five dice through video, and tells of each throw.

    frame → `sighter` → sighting → `tracks` → `association` → `account`, `holds` → `report` → landing

Only `scene`, `hands` and `sighter` touch pixels, and nothing here knows the game. `watcher` is the way in.
"""

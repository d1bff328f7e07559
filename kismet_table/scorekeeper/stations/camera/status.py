"""These have moved to `views.camera`."""

from kismet_table.scorekeeper.views.camera import CameraStatus, Picture, PicturedDie

__all__ = ["CameraStatus", "Picture", "PicturedDie"]

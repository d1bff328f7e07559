"""Photographs without dice, to lay on the table. docs/reader.md credits them."""

import cv2
from skimage import data

from kismet_table.vision.pictures import Frame

NAMES = ("astronaut", "brick", "camera", "cat", "coffee", "coins", "grass", "gravel", "rocket", "text")


def load_photos() -> list[Frame]:
    photos = (getattr(data, name)() for name in NAMES)
    return [
        cv2.cvtColor(photo, cv2.COLOR_RGB2BGR if photo.ndim == 3 else cv2.COLOR_GRAY2BGR) for photo in photos
    ]

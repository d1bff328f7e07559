"""Openly licensed pictures without dice, from Debian's packages. NOTICE credits them."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.view import View

BACKDROPS = {
    "lomiri-wallpapers-16.04": "backgrounds/*.jpg",
    "mate-backgrounds": "backgrounds/mate/nature/*.jpg",
    "palapeli-data": "palapeli/collection/*.jpg",
    "ukui-wallpapers": "backgrounds/*.jpg",
}
CUTOUTS = {"tuxpaint-stamps-default": "tuxpaint/stamps/**/*.png"}
BACKDROP_SIDE, CUTOUT_SIDE, SMALLEST = 1024, 128, 100  # pixels


@dataclass(frozen=True)
class Photos:
    backdrops: tuple[Frame, ...] = ()
    cutouts: tuple[Frame, ...] = ()  # of single things, with a fourth channel for their outlines

    def backdrop(self, rng: Generator, view: View, zoom: float) -> Array:
        photo = self.backdrops[rng.integers(len(self.backdrops))]
        middle = rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1]
        at = np.array([view.width, view.height]) / 2
        return _recolored(rng, _placed(rng, photo, view, middle, at, zoom, cv2.BORDER_REFLECT))

    def cutout(self, rng: Generator, view: View, at: Array, pixels: float) -> tuple[Array, Frame]:
        """Its colors and its mask, each as large as the view."""
        photo = self.cutouts[rng.integers(len(self.cutouts))]
        middle, zoom = np.array(photo.shape[1::-1]) / 2, pixels / CUTOUT_SIDE
        placed = _placed(rng, photo, view, middle, at, zoom, cv2.BORDER_CONSTANT)
        return _recolored(rng, placed[..., :3]), placed[..., 3].copy()


NO_PHOTOS = Photos()


def fetch_photos(folder: Path) -> None:
    """Unpacks the packages without installing them, and keeps reduced copies of their pictures."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        subprocess.run(["apt-get", "download", *BACKDROPS, *CUTOUTS], cwd=scratch, check=True)
        kept = Path(scratch, "kept")
        kept.mkdir()
        for package, pattern in (BACKDROPS | CUTOUTS).items():
            unpacked = Path(scratch, package)
            subprocess.run(["dpkg-deb", "-x", *Path(scratch).glob(f"{package}_*.deb"), unpacked], check=True)
            for number, path in enumerate(sorted((unpacked / "usr/share").glob(pattern))):
                _keep(path, kept / f"{package}-{number}{path.suffix}", cutout=package in CUTOUTS)
        kept.rename(folder)


def load_photos(folder: Path) -> Photos:
    def read(pattern: str, flags: int) -> tuple[Frame, ...]:
        pictures = (cv2.imread(str(path), flags) for path in sorted(folder.glob(pattern)))
        return tuple(picture for picture in pictures if picture is not None)

    return Photos(read("*.jpg", cv2.IMREAD_COLOR), read("*.png", cv2.IMREAD_UNCHANGED))


def _keep(source: Path, target: Path, cutout: bool) -> None:
    picture = cv2.imread(str(source), cv2.IMREAD_UNCHANGED if cutout else cv2.IMREAD_COLOR)
    if picture is None or max(picture.shape) < SMALLEST or picture.dtype != "uint8":
        return
    if picture.shape[2:] == (3 + cutout,):
        scale = min(1, (CUTOUT_SIDE if cutout else BACKDROP_SIDE) / max(picture.shape))
        cv2.imwrite(str(target), cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _placed(
    rng: Generator, photo: Frame, view: View, part: Array, at: Array, zoom: float, border: int
) -> Frame:
    """Turned at random about this `part` of it, which comes to lie `at` a pixel of the view."""
    while zoom < 0.6:
        photo, part, zoom = cv2.pyrDown(photo), part / 2, zoom * 2
    matrix: Array = cv2.getRotationMatrix2D(part.tolist(), rng.uniform(0, 360), zoom)
    matrix[:, 2] += at - part
    return cv2.warpAffine(photo, matrix, (view.width, view.height), borderMode=border)


def _recolored(rng: Generator, photo: Frame) -> Array:
    tint = np.diag(np.exp(rng.normal(-0.1, 0.25, 3)))[rng.permutation(3) if rng.random() < 0.5 else ...]
    saturation, floor = min(1, rng.uniform(0, 3)), max(0, rng.uniform(-0.4, 0.2))
    tint = np.column_stack([saturation * tint + (1 - saturation) / 3, floor * rng.random(3)])
    return cv2.transform(np.square(photo / np.float32(255)), tint)

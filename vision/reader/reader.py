"""A frame in, a reading out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kismet_table.calibration.ink import measure_ink
from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import Color
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.doubts import (
    doubt_about,
    doubts_about_dice,
    doubts_about_table,
    is_in_glare,
)
from kismet_table.vision.reader.faces import FaceReader
from kismet_table.vision.reader.finder import Finder, Spot
from kismet_table.vision.reader.inks import Pips, checked, is_kismet_set, pip_colors
from kismet_table.vision.reader.listing import listing
from kismet_table.vision.reader.look import Look
from kismet_table.vision.reader.plane import slant_of
from kismet_table.vision.reader.search import Search
from kismet_table.vision.reading import DetectedDie, FrameReading, Region


class Reader:
    """Keeps the networks loaded. Each thread needs its own."""

    def __init__(self) -> None:
        self._finder, self._faces = Finder(), FaceReader()

    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> FrameReading:
        """The dice in a frame, left to right.

        `kismet_set` says whether pip colors must fit the faces. Left out, this picture alone decides.
        With no dice or four, the likeliest other thing is listed as a doubtful die.
        """
        profile, search = profile or Profile(), Search(self._finder, self._faces, frame)
        search.everywhere(profile.die_size * frame.shape[1] if profile.die_size else None)
        reading = self._reading(frame, search, (), profile, kismet_set, guess=True)
        if reading.dice:
            return reading
        return FrameReading((), (*doubts_about_table(frame), *reading.picture_doubts))

    def read_part(
        self,
        frame: Frame,
        profile: Profile | None = None,
        *,
        die_size: float,
        search: Sequence[Region] = (),
        again: Sequence[DetectedDie] = (),
        keep: Sequence[DetectedDie] = (),
        kismet_set: bool | None = None,
    ) -> FrameReading:
        """The dice in a frame of which only a part has changed, at the cost of that part.

        It searches some regions for dice of about `die_size` pixels, looks `again` where some dice lay, and
        gives those in `keep` back as they are.
        """
        part = Search(self._finder, self._faces, frame, [_pose_of(die) for die in keep])
        part.at([Spot(_pose_of(die), 1.0) for die in again])
        part.within(search, die_size)
        return self._reading(frame, part, keep, profile or Profile(), kismet_set, guess=False)

    def _reading(
        self,
        frame: Frame,
        search: Search,
        keep: Sequence[DetectedDie],
        profile: Profile,
        kismet_set: bool | None,
        guess: bool,
    ) -> FrameReading:
        def counts(x: float, y: float) -> bool:
            return profile.contains(*np.clip((x / frame.shape[1], y / frame.shape[0]), 0, 1))

        likely, strays = listing(search, counts, guess)
        doubts = doubts_about_dice(likely) if len(likely) > len(keep) else []
        poses = [*map(_pose_of, keep), *(look.pose for look in likely)]
        dice = self._dice(likely, keep, frame, profile, kismet_set)
        unclear = [*strays, *((die.x, die.y) for die in dice if die.doubt is Doubt.WEAK)]
        doubts += [Doubt.STRAY] * bool(strays)
        doubts += [Doubt.GLARE] * any(is_in_glare(frame, x, y, search.die_size) for x, y in unclear)
        in_order = tuple(sorted([*dice, *keep], key=lambda die: die.x))
        return FrameReading(in_order, tuple(doubts), slant_of(poses) if poses else None)

    def _dice(
        self,
        looks: Sequence[Look],
        keep: Sequence[DetectedDie],
        frame: Frame,
        profile: Profile,
        kismet_set: bool | None,
    ) -> list[DetectedDie]:
        pips = list(map(Pips.of, looks))
        dice = [_die(look, color, frame) for look, color in zip(looks, pip_colors(pips), strict=True)]
        for place, die in enumerate(dice):
            if die.ink and (color := profile.pip_color(die.ink)):
                dice[place], pips[place] = replace(die, color=color), Pips.plainly(die.face, color)
        if kismet_set is None:
            pips += [Pips.plainly(die.face, die.color) for die in keep]
            kismet_set = is_kismet_set(pips, lambda: list(map(Pips.of, self._faces.sides_of(frame, looks))))
        if not kismet_set:
            return dice
        return [checked(die, look.colors) for die, look in zip(dice, looks, strict=True)]


def _pose_of(die: DetectedDie) -> Pose:
    """At the place that the die states, even if it was moved since it was read."""
    at = np.array([die.x, die.y])
    return replace(die.pose, at=at) if die.pose else Pose(at, die.size * np.eye(2), np.zeros(2))


def _die(look: Look, color: Color, frame: Frame) -> DetectedDie:
    (x, y), size, chances = look.pose.at.tolist(), float(look.pose.size), look.faces
    face, runner_up = (np.argsort(-chances)[:2] + 1).tolist()
    ink, confidence = measure_ink(face_of(look.crop).reshape(-1, 3)), look.confidence
    doubt = doubt_about(look, confidence, frame.shape)
    return DetectedDie(
        face, color, x, y, size, confidence, runner_up, doubt, tuple(chances.tolist()), ink, look.pose
    )

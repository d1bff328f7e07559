"""A frame in, a reading out."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kismet_table.calibration.ink import measure_ink, top_face
from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.reader.doubts import doubt_about, doubts_about_picture
from kismet_table.vision.reader.faces import Look
from kismet_table.vision.reader.finder import Spot
from kismet_table.vision.reader.inks import looks_like_kismet, pip_colors
from kismet_table.vision.reader.search import Search
from kismet_table.vision.reading import Die, Reading, Region

LIKELY = 0.5


class Reader:
    """Keeps the networks loaded. Each thread needs its own."""

    def __init__(self) -> None:
        self._search = Search()

    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> Reading:
        """The dice in a frame, left to right.

        `kismet_set` says whether pip colors must fit the faces. Left out, this picture alone decides.
        """
        profile = profile or Profile()
        looks = self._search.looks(frame, profile.die_size * frame.shape[1] if profile.die_size else None)
        return self._reading(frame, looks, (), profile, kismet_set, whole=True)

    def read_part(
        self,
        frame: Frame,
        profile: Profile | None = None,
        *,
        die_size: float,
        search: Sequence[Region] = (),
        again: Sequence[Die] = (),
        keep: Sequence[Die] = (),
        kismet_set: bool | None = None,
    ) -> Reading:
        """The dice in a frame of which only a part has changed, at the cost of that part.

        It searches some regions for dice of about `die_size` pixels, looks `again` where some dice lay, and
        gives those in `keep` back as they are.
        """
        known = [Spot(die.x, die.y, die.size, 0.8) for die in again]
        looks = self._search.looks_within(frame, search, die_size, known)
        looks = [look for look in looks if not any(look.spot.overlaps(Spot(d.x, d.y, d.size)) for d in keep)]
        return self._reading(frame, looks, keep, profile or Profile(), kismet_set, whole=False)

    def _reading(
        self,
        frame: Frame,
        looks: list[Look],
        keep: Sequence[Die],
        profile: Profile,
        kismet_set: bool | None,
        whole: bool,
    ) -> Reading:
        height, width = frame.shape[:2]
        looks = [
            look
            for look in looks
            if profile.contains(*np.clip((look.spot.x / width, look.spot.y / height), 0, 1))
        ]
        likely = sorted((look for look in looks if look.presence > LIKELY), key=lambda look: look.spot.x)
        doubts = doubts_about_picture(likely, frame) if likely or whole else []
        if len(likely) < len(looks):
            doubts.append(Doubt.STRAY)
        inked = zip(likely, pip_colors(likely), strict=True)
        dice = [_die(look, color, likely, frame, profile) for look, color in inked]
        if looks_like_kismet([*dice, *keep]) if kismet_set is None else kismet_set:
            dice = [_check_color(die) for die in dice]
        leans = [math.hypot(*look.lean) for look in likely]
        slant = math.degrees(math.asin(min(1, np.median(leans)))) if leans else None
        return Reading(tuple(sorted([*dice, *keep], key=lambda die: die.x)), tuple(doubts), slant)


def _die(look: Look, color: Color, likely: list[Look], frame: Frame, profile: Profile) -> Die:
    spot = look.spot
    face, runner_up = (np.argsort(-look.faces)[:2] + 1).tolist()
    color = profile.pip_color(frame, spot.x, spot.y, spot.size) or color
    confidence = float(look.faces.max()) * look.presence
    doubt = doubt_about(look, [other for other in likely if other is not look], frame)
    chances, ink = tuple(look.faces.tolist()), measure_ink(top_face(frame, spot.x, spot.y, spot.size))
    return Die(face, color, spot.x, spot.y, spot.size, confidence, runner_up, doubt, chances, ink)


def _check_color(die: Die) -> Die:
    if die.color is color_of(die.face):
        return die
    fitting = [face for face in range(1, 7) if color_of(face) is die.color]
    runner_up = min(fitting, key=lambda face: abs(face - die.face), default=die.runner_up)
    return replace(die, runner_up=runner_up, doubt=die.doubt or Doubt.COLOR)

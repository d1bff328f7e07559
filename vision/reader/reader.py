"""A frame in, a reading out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kismet_table.calibration.ink import measure_ink
from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import DICE, Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.doubts import (
    ON_A_SIDE,
    doubt_about,
    doubts_about_dice,
    doubts_about_table,
    is_in_glare,
)
from kismet_table.vision.reader.faces import FaceReader
from kismet_table.vision.reader.finder import Finder, Spot
from kismet_table.vision.reader.inks import could_be, looks_like_kismet, pip_colors
from kismet_table.vision.reader.likely_dice import CERTAIN, LIKELY
from kismet_table.vision.reader.look import PLAIN_FACE, Look
from kismet_table.vision.reader.plane import slant_of
from kismet_table.vision.reader.search import Search
from kismet_table.vision.reading import Die, Reading, Region

# The presence from which a thing that is not listed is worth a question: beside so many dice, and otherwise.
STRAY_BESIDE, STRAY = {DICE - 2: 0.1, DICE - 1: 0.05, DICE: 0.33}, 0.2


class Reader:
    """Keeps the networks loaded. Each thread needs its own."""

    def __init__(self) -> None:
        self._finder, self._faces = Finder(), FaceReader()

    def read(
        self, frame: Frame, profile: Profile | None = None, *, kismet_set: bool | None = None
    ) -> Reading:
        """The dice in a frame, left to right.

        `kismet_set` says whether pip colors must fit the faces. Left out, this picture alone decides.
        """
        profile, search = profile or Profile(), Search(self._finder, self._faces, frame)
        search.everywhere(profile.die_size * frame.shape[1] if profile.die_size else None)
        reading = self._reading(frame, search, (), profile, kismet_set)
        if reading.dice:
            return reading
        return Reading((), (*doubts_about_table(frame), *reading.picture_doubts))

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
        part = Search(self._finder, self._faces, frame, [_pose_of(die) for die in keep])
        part.at([Spot(_pose_of(die), 1.0) for die in again])
        part.within(search, die_size)
        return self._reading(frame, part, keep, profile or Profile(), kismet_set)

    def _reading(
        self, frame: Frame, search: Search, keep: Sequence[Die], profile: Profile, kismet_set: bool | None
    ) -> Reading:
        def counts(x: float, y: float) -> bool:
            return profile.contains(*np.clip((x / frame.shape[1], y / frame.shape[0]), 0, 1))

        looks = [look for look in search.looks if _is_worth_telling(look, search.count)]
        looks = [look for look in looks if counts(*look.pose.at)]
        likely = [look for look in looks if look.presence > LIKELY]
        doubts = doubts_about_dice(likely) if len(likely) > len(keep) else []
        strays = [region.middle for region in search.unread if counts(*region.middle)]
        # Of four dice, one that is not plain may be two that have run together.
        plain = CERTAIN if search.count == DICE - 1 else 0
        strays += [tuple(look.pose.at) for look in looks if look not in likely or look.confidence < plain]
        poses = [*map(_pose_of, keep), *(look.pose for look in likely)]
        inked = zip(likely, pip_colors(likely), strict=True)
        dice = [_die(look, color, frame, profile) for look, color in inked]
        if looks_like_kismet([*dice, *keep]) if kismet_set is None else kismet_set:
            dice = [_check_color(die, look) for die, look in zip(dice, likely, strict=True)]
        unclear = [*strays, *((die.x, die.y) for die in dice if die.doubt is Doubt.WEAK)]
        doubts += [Doubt.STRAY] * bool(strays)
        doubts += [Doubt.GLARE] * any(is_in_glare(frame, x, y, search.die_size) for x, y in unclear)
        in_order = tuple(sorted([*dice, *keep], key=lambda die: die.x))
        return Reading(in_order, tuple(doubts), slant_of(poses) if poses else None)


def _is_worth_telling(look: Look, count: int) -> bool:
    """While dice are missing, what lies against another die may be one of them, and no side."""
    short, company = count < DICE, look.company
    if company.on_side > ON_A_SIDE and not (short and company.level > LIKELY):
        return look.presence > LIKELY
    plain = look.is_face > PLAIN_FACE if short else look.is_lone_face
    return plain or look.presence > STRAY_BESIDE.get(count, STRAY)


def _pose_of(die: Die) -> Pose:
    """At the place that the die states, even if it was moved since it was read."""
    at = np.array([die.x, die.y])
    return replace(die.pose, at=at) if die.pose else Pose(at, die.size * np.eye(2), np.zeros(2))


def _die(look: Look, color: Color, frame: Frame, profile: Profile) -> Die:
    (x, y), size, chances = look.pose.at.tolist(), float(look.pose.size), look.faces
    face, runner_up = (np.argsort(-chances)[:2] + 1).tolist()
    ink = measure_ink(face_of(look.crop).reshape(-1, 3))
    color = profile.pip_color(ink) or color
    confidence = look.confidence
    doubt = doubt_about(look, confidence, frame.shape)
    return Die(face, color, x, y, size, confidence, runner_up, doubt, tuple(chances.tolist()), ink, look.pose)


def _check_color(die: Die, look: Look) -> Die:
    if die.color is color_of(die.face) or could_be(look, color_of(die.face)):
        return die
    fitting = [face for face in range(1, 7) if color_of(face) is die.color]
    runner_up = min(fitting, key=lambda face: abs(face - die.face), default=die.runner_up)
    return replace(die, runner_up=runner_up, doubt=die.doubt or Doubt.COLOR)

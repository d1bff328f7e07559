"""Turns frames into sightings. It searches only where something has come to rest, and reads a die once."""

import math
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from kismet_table.calibration.profile import Profile
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.hands import RESTING_HAND, hands_and_rolling, is_swinging
from kismet_table.vision.following.scene import Scene, sketch_of
from kismet_table.vision.following.sighting import Cells, Grid, Point, Sighting, grown
from kismet_table.vision.inks import Inks
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Pose
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import DetectedDie, FrameReading, Region

# In seconds.
FRAME_GAP = 0.045  # about fifteen frames a second say all that thirty do
IDLE, IDLE_GAP = 2.0, 0.12  # once nothing has moved for so long, half as many do
SECOND_LOOK = 0.12  # at the soonest; the looks then thin out, for as long as nothing moves there
SURVEYS = (0.35, 2.0)  # after a die came or rolled, the whole picture is read for any that are still missing
SWAP = 0.35  # after so long out of view, what looks like the same die may be another
STALL = 1.0  # a picture that stands still in mid-swing has stalled, and its dice may be in the air

USUAL_DIE = 0.04  # of the frame's longer side, until a die has been seen
READ_ONCE = 0.98  # a die read with this confidence is not read again while it looks the same
PROBABLE = 0.9  # and with this one, it is there even if a later search passes it over
ALIKE = 0.88  # the correlation of two pictures of one top face
LIKENESS, LEEWAY = 16, 3  # pixels across such a picture, and how far it may have moved
FACE = slice(LEEWAY, -LEEWAY)
MOST_HIDDEN = 10
OTHER_LIGHT = 1.6  # a change of brightness by this factor calls for a look at the whole picture


@dataclass(eq=False, slots=True)
class Known:
    """A die that has been read, and how it looked then."""

    die: DetectedDie
    picture_doubts: tuple[Doubt, ...]
    likeness: Frame
    in_view: bool = True
    last_seen: float = math.inf  # while it is out of view

    @property
    def plain(self) -> bool:
        legible = self.die.is_legible and self.die.confidence >= READ_ONCE
        return self.in_view and legible and not self.picture_doubts

    def offset_in(self, frame: Frame, shift: Point = (0.0, 0.0)) -> Point | None:
        """How far from its place it lies in this frame, if it is there and looks the same."""
        around = _likeness(frame, _shifted(self.die, shift))
        _, best, _, at = cv2.minMaxLoc(cv2.matchTemplate(around, self.likeness, cv2.TM_CCOEFF_NORMED))
        if best < ALIKE or np.ptp(around) < np.ptp(self.likeness) / 3:
            return None
        return (at[0] - LEEWAY) * self.die.size / LIKENESS, (at[1] - LEEWAY) * self.die.size / LIKENESS


class Sighter:
    def __init__(self, reader: Reader, inks: Inks | None = None) -> None:
        self._reader, self._inks = reader, inks or Inks()
        self._scene: Scene | None = None
        self._known: list[Known] = []
        self._whole = FrameReading()  # the last reading of the whole picture
        self._slant: float | None = None
        self._poses = deque[Pose](maxlen=3 * DICE)  # of the latest clear dice
        self._previous: Frame = np.empty(0, np.uint8)
        self._hands: Cells = np.empty(0, bool)  # in the previous frame
        self._strays: Cells = np.empty(0, bool)  # where the last search passed over something like a die
        self._searched_at: NDArray[np.float64] = np.empty(0)  # for each cell
        self._brightness = self._time = self._last_search = self._last_whole = self._frozen_until = -math.inf
        self._came = self._rolled = -math.inf

    @property
    def reading(self) -> FrameReading:
        """The dice in view, with the doubts that most of them were read under."""
        known = sorted((each for each in self._known if each.in_view), key=lambda each: each.die.x)
        if not known:
            return FrameReading((), self._whole.picture_doubts)
        doubts = Counter(doubt for each in known for doubt in each.picture_doubts)
        usual = tuple(doubt for doubt, count in doubts.items() if 2 * count >= len(known))
        return FrameReading(tuple(each.die for each in known), usual, self._slant)

    def see(self, shot: Shot, profile: Profile) -> Sighting | None:
        """None for a frame that comes too soon to say anything new."""
        self._inks.start_from(profile.inks)
        idle = self._scene is not None and shot.time - self._scene.moved_at.max() > IDLE
        if 0 <= shot.time - self._time < (IDLE_GAP if idle else FRAME_GAP):
            return None
        sketch, grid = sketch_of(shot.frame, profile.area)
        scene, first = self._scene, False
        if scene is None or not scene.fits(sketch, grid):  # a new play area, or a phone turned on its side
            scene, first = Scene(sketch, grid, shot.time), True
            self._scene, self._known, self._previous = scene, [], shot.frame
            self._poses.clear()
            self._searched_at, self._hands, self._strays = scene.moved_at.copy(), scene.foreign, scene.foreign
        scene.update(sketch, shot.time)
        if scene.changed or shot.time - self._last_search < 2 * RESTING_HAND:
            self._recognize(shot, profile, scene)
        was_dark, size = self._is_dark, self._die_size or USUAL_DIE * max(shot.frame.shape)
        hands, rolling = hands_and_rolling(scene, size, self._in_view)
        relit = not 1 / OTHER_LIGHT < (scene.brightness + 4) / (self._brightness + 4) < OTHER_LIGHT
        self._rolled = shot.time if rolling.any() else self._rolled
        survey = self._is_short_of_dice(shot.time) and not is_swinging(scene, hands, size)
        due = np.ones_like(hands) if first or relit or survey else self._due(scene, hands, size, shot.time)
        if scene.changed:
            self._frozen_until = shot.time + STALL * is_swinging(scene, hands, size)
        stalled = not scene.changed and bool(shot.time < self._frozen_until)
        if due.any() and not stalled:
            self._search(shot, profile, scene, due, afresh=first or relit)
            hands, rolling = hands_and_rolling(scene, self._die_size or size, self._in_view)
        rolling = rolling & ~self._hands  # a die that a hand has just uncovered has changed, but lies still
        self._previous, self._hands, self._time = shot.frame, hands, shot.time
        dice = tuple(_doubted(each) for each in self._known if each.in_view)
        self._strays = self._strays & scene.foreign & self._unexplained(scene) & ~grown(scene.moving, 2)
        stray = bool(self._strays.any())
        moving = int(np.count_nonzero(scene.moving)) > (size / grid.cell) ** 2 / 4
        blind = first or was_dark
        return Sighting(shot.time, dice, grid, hands, rolling, moving, scene.shift, blind, stray, stalled)

    @property
    def _in_view(self) -> list[DetectedDie]:
        return [each.die for each in self._known if each.in_view]

    @property
    def _die_size(self) -> float | None:
        """Not known from one or two, which may be phantoms."""
        return median(float(pose.size) for pose in self._poses) if len(self._poses) > 2 else None

    @property
    def _is_dark(self) -> bool:
        return Doubt.DARK in self._whole.picture_doubts and not any(each.in_view for each in self._known)

    def _is_short_of_dice(self, now: float) -> bool:
        """A search of what has changed can pass a die over, as on a busy cloth or beside a resting hand."""
        if sum(each.plain for each in self._known) >= DICE:
            return False
        after = (event + wait for event in (self._came, self._rolled) for wait in SURVEYS)
        return now - self._last_whole > SURVEYS[0] and any(self._last_whole < time <= now for time in after)

    def _recognize(self, shot: Shot, profile: Profile, scene: Scene) -> None:
        for each in self._known:
            each.die = _shifted(each.die, scene.shift)
            if offset := each.offset_in(shot.frame):
                each.die = _shifted(each.die, offset)
            elif each.in_view:
                scene.moved_at[scene.grid.around(each.die, 0.5)] = shot.time
                each.last_seen = self._time
            each.in_view = offset is not None
        if back := [each for each in self._known if each.in_view and shot.time - each.last_seen > SWAP]:
            self._count_again(back, shot.frame, profile)
        in_view = [each for each in self._known if each.in_view]
        for each in in_view:
            each.last_seen = math.inf
        # Their places are searched even where they had lain for long enough to seem a part of the table.
        hidden = sorted((each for each in self._known if not each.in_view), key=lambda each: -each.last_seen)
        self._known = in_view + hidden[:MOST_HIDDEN]

    def _count_again(self, back: list[Known], frame: Frame, profile: Profile) -> None:
        """A die that lands just where another lay can pass for it, until its pips are counted."""
        dice = [each.die for each in back]
        read = self._reader.read_part(
            frame, profile, die_size=dice[0].size, again=dice, earlier=list(self._poses)
        )
        for each in back:
            each.in_view = any(_overlap(die, each.die) and die.face == each.die.face for die in read.dice)

    def _unexplained(self, scene: Scene) -> Cells:
        """A doubtful die is looked at again even where a plain one lies against it."""
        cells = scene.foreign.copy()
        for each in sorted(self._known, key=lambda each: (each.in_view, not each.plain)):
            cells[scene.grid.around(each.die, 0.9 if each.plain else 0.3)] = not each.plain
        return cells & scene.detailed

    def _due(self, scene: Scene, hands: Cells, size: float, now: float) -> Cells:
        """The cells that hold something unexplained, have come to rest, and were not searched just now."""
        unexplained = self._unexplained(scene)
        if not unexplained.any() or (not self._die_size and now - self._last_search < SECOND_LOOK):
            return np.zeros_like(hands)
        still, waited = scene.still_for, now - self._searched_at
        restless = grown(scene.moving | (hands & (still < RESTING_HAND)), round(size / scene.grid.cell / 2))
        pause = np.where(self._strays, SECOND_LOOK, np.maximum(SECOND_LOOK, still / 2))
        due: Cells = unexplained & ~restless & ((waited > still) | (waited > pause))
        return due

    def _search(self, shot: Shot, profile: Profile, scene: Scene, due: Cells, *, afresh: bool) -> None:
        self._last_search = shot.time
        self._last_whole = shot.time if due.all() else self._last_whole
        if self._die_size is None or afresh:
            self._whole = reading = self._reader.read(shot.frame, profile, self._inks)
            self._last_whole, self._brightness, searched = shot.time, scene.brightness, np.ones_like(due)
            spared = [each for each in self._known if not each.in_view]
            if sum(not die.doubt for die in reading.dice) > DICE / 2:
                self._poses.clear()  # these dice tell the size and the plane afresh
        else:
            searched = grown(due, round(0.7 * self._die_size / scene.grid.cell))
            regions = _regions(scene.grid, searched)
            unclear = [each for each in self._known if each.in_view and not each.plain]
            again = [each for each in unclear if any(r.contains(each.die.x, each.die.y) for r in regions)]
            spared = [each for each in self._known if each not in again]
            reading = self._reader.read_part(
                shot.frame,
                profile,
                self._inks,
                die_size=self._die_size,
                search=regions,
                again=[each.die for each in again],
                keep=[each.die for each in spared if each.in_view],
                earlier=list(self._poses),
            )
        self._searched_at[searched] = shot.time
        self._strays = np.where(searched, Doubt.STRAY in reading.picture_doubts, self._strays)
        self._take_in(reading, spared, shot.frame, scene.shift)

    def _take_in(self, reading: FrameReading, spared: Sequence[Known], frame: Frame, shift: Point) -> None:
        old = {(each.die.x, each.die.y) for each in spared if each.in_view}
        dice = [die for die in reading.dice if (die.x, die.y) not in old]
        doubts = tuple(doubt for doubt in reading.picture_doubts if doubt is not Doubt.STRAY)
        if self._die_size and 0 < len(dice) < DICE - 1:  # so few say little of the camera's slant
            doubts = tuple(doubt for doubt in doubts if doubt is not Doubt.LOW_VIEW)
        fresh = [Known(die, doubts, _likeness(frame, die)[FACE, FACE]) for die in dice]
        for each in fresh:
            each.in_view = each.offset_in(self._previous, (-shift[0], -shift[1])) is not None
        new = [
            f.die
            for f in fresh
            if f.plain and not any(_overlap(f.die, k.die) for k in self._known if k.plain)
        ]
        if new:
            self._came = self._last_search
            self._inks.learn(new)
        others = (each for each in self._known if each in spared or each.die.confidence >= PROBABLE)
        self._known = fresh + [each for each in others if not any(_overlap(each.die, f.die) for f in fresh)]
        if sum(each.die.doubt is Doubt.COCKED for each in self._known if each.in_view) > DICE / 2:
            self._poses.clear()  # it is the camera that has been tipped
        clear = (each.die for each in fresh if each.die.confidence >= READ_ONCE and not each.die.doubt)
        if Doubt.SMALL not in doubts and (poses := [die.pose for die in clear if die.pose]):
            self._poses.extend(poses)
            self._slant = self._slant if reading.slant is None else reading.slant
        if size := self._die_size:  # on a bare table, the dice printed on a score card pass for dice
            self._known = [each for each in self._known if each.die.size > size / 2]


def _regions(grid: Grid, cells: Cells) -> list[Region]:
    regions = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(cells.view(np.uint8))[2][1:].tolist():
        x, y = grid.left + left * grid.cell, grid.top + top * grid.cell
        regions.append(Region(x, y, x + width * grid.cell, y + height * grid.cell))
    return regions


def _doubted(known: Known) -> DetectedDie:
    """A die that was read in a poor picture stays in doubt until it has been read in a better one."""
    die = known.die
    return replace(die, doubt=known.picture_doubts[0]) if known.picture_doubts else die


def _shifted(die: DetectedDie, by: Point) -> DetectedDie:
    return replace(die, x=die.x + by[0], y=die.y + by[1]) if any(by) else die


def _overlap(one: DetectedDie, other: DetectedDie) -> bool:
    return math.hypot(one.x - other.x, one.y - other.y) < one.size / 2


def _likeness(frame: Frame, die: DetectedDie) -> Frame:
    """The top face and its leeway, small and gray. It is sampled finely and halved, to average the noise."""
    side, step = 2 * (LIKENESS + 2 * LEEWAY), die.size / LIKENESS / 2
    corner = step * (side - 1) / 2
    where = np.array([[step, 0, die.x - corner], [0, step, die.y - corner]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(frame, where, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.pyrDown(cv2.cvtColor(fine, cv2.COLOR_BGR2GRAY))

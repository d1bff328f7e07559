"""Paints a moment of play in a millisecond or two: each die is rendered once, and hands are drawn flat."""

import functools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from kismet_table.engine.game.dice import FACES
from kismet_table.vision.pictures import Frame
from kismet_table.vision.pose import Array
from kismet_table.vision.render.canvas import develop
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.raycast import draw_cube
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Bgr
from training.play.motion import Arm, Keyframe, Leg, Piece, Place

TUMBLES = 12  # pictures of a die in the air, shared by all throws
TIP_STEP = 0.2  # radians between the pictures of its last quarter turn
TRAY = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
# Each finger's knuckle (along the arm, across it), its length and its splay. The thumb is last.
FINGERS = ((-0.5, -1.7, 3.3, -0.3), (0, -0.6, 4.3, -0.1), (0.2, 0.6, 4.7, 0.03), (0, 1.7, 4.3, 0.2),
           (-3.2, 2.0, 3.8, 0.8))  # fmt: skip
INDEX = 3

Limb = tuple[Array, Array, float, Bgr]  # its ends, its girth and its color
Sticker = tuple[Frame, Array]  # color and opacity, and its corner as seen from the die's foot


class Studio:
    def __init__(self, table: Tabletop, shutter: float, tray: Place | None = None) -> None:
        """`tray` is half a tray's width and depth, where the dice are thrown in one."""
        self._view, self._light, self._shutter, self._tray = table.view, table.light, shutter, tray
        self.bare = table.draw([])
        lamp = table.light.lamps[0]
        self._fall = -lamp.direction / lamp.direction[2]  # from a point to its shadow, per edge of height
        direct = float(lamp.color[1] * lamp.direction[2])
        self._shade = 1 - (1 - direct / (sum(each.color[1] for each in table.light.lamps) + 0.4)) ** 0.6
        self._softness = lamp.softness * table.view.edge
        self._sticker = functools.lru_cache(64)(self._render)
        self._arm = functools.lru_cache(8)(self._draw_arm)
        self._shown: tuple[object, Frame] = None, self.bare

    def paint(self, time: float, pieces: Sequence[Piece], arms: Sequence[Arm], tray: Keyframe) -> Frame:
        legs = [leg for piece in pieces if (leg := piece.at(time)).cube]
        legs.sort(key=lambda leg: leg.place_at(time)[1])  # the far ones first
        state = [(leg, min(time, leg.end + self._shutter)) for leg in legs], tray
        if state != self._shown[0]:
            frame = self.bare.copy()
            self._paint_tray(frame, tray)
            self._paint_dice(frame, [leg for leg in legs if not leg.on_palm], time)
            self._shown = state, frame
        frame = self._shown[1]
        for arm in arms:
            if not (keyframe := arm.course.at(time)).away:
                through, color = self._arm(arm, keyframe, arm.course.at(time - self._shutter))
                frame = cv2.add(cv2.multiply(frame, through, scale=1 / 255), color)
        if held := [leg for leg in legs if leg.on_palm]:
            frame = frame.copy()
            self._paint_dice(frame, held, time)
        return frame

    def _paint_tray(self, frame: Frame, at: Keyframe) -> None:
        if self._tray:
            corners = self._view.project(np.column_stack([TRAY * self._tray + (at.x, at.y), np.zeros(4)]))
            outline = [corners.astype(np.int32)]
            cv2.fillPoly(frame, outline, (60, 35, 110))
            cv2.polylines(frame, outline, True, (70, 120, 165), round(0.6 * self._view.edge), cv2.LINE_AA)

    def _paint_dice(self, frame: Frame, legs: Sequence[Leg], time: float) -> None:
        placed = []
        for leg in legs:
            now, before = (self._view.project((*leg.place_at(t), 0)) for t in (time, time - self._shutter))
            smear = tuple((np.abs(now - before) + 1).clip(1, self._view.edge).astype(int).tolist())
            placed.append((self._sticker(_posed(leg, time)), now, smear))
        for layer in (0, 1):  # every shadow, and then every die
            for stickers, foot, smear in placed:
                picture, corner = stickers[layer]
                _stick(frame, cv2.blur(picture, smear), *np.round(foot + corner).astype(int).tolist())

    def _render(self, cube: Cube) -> tuple[Sticker, Sticker]:
        sprite, margin = draw_cube(cube, self._view, self._light), round(self._view.edge / 2)
        foot, alpha = self._view.project((cube.x, cube.y, 0)), sprite.alpha[..., None]
        color = develop(sprite.color / np.maximum(alpha, 1e-3)) * alpha
        die = np.pad(np.dstack([color, 255 * alpha]).astype(np.uint8), [(margin,) * 2] * 2 + [(0, 0)])
        fallen = self._view.project(cube.corners + np.outer(cube.corners[:, 2], self._fall))
        corner = fallen.min(0) - margin
        shadow = np.zeros((*(np.ptp(fallen, axis=0)[::-1] + 2 * margin).astype(int), 4), np.uint8)
        cv2.fillConvexPoly(
            shadow, cv2.convexHull((fallen - corner).astype(np.int32)), (0, 0, 0, 255 * self._shade)
        )
        soft = cv2.blur(shadow, (round(2 * self._softness) + 2,) * 2)
        return (soft, corner - foot), (die, np.array([sprite.left, sprite.top]) - margin - foot)

    def _draw_arm(self, arm: Arm, keyframe: Keyframe, before: Keyframe) -> tuple[Frame, Frame]:
        """How much of the table shows through, and its own color. Half size is soft, as a moving hand is."""
        size = self._view.width // 2, self._view.height // 2
        hand: Frame = np.zeros((*size[::-1], 4), np.uint8)
        shadow: Frame = np.zeros(size[::-1], np.uint8)
        starts, ends, girths, colors = zip(*_limbs(arm, keyframe), strict=True)
        points = np.array([starts, ends]).transpose(1, 0, 2)
        nearness = self._view.distance / np.maximum((points.mean(1) - self._view.eye) @ self._view.axes[2], 8)
        widths = (np.array(girths) * nearness * self._view.edge / 2).astype(int).clip(1).tolist()
        seen, fallen = (
            (self._view.project(self._in_front(each)) / 2).astype(int).tolist()
            for each in (points, points + points[..., 2:] * self._fall)
        )
        for (start, end), cast, width, color in zip(seen, fallen, widths, colors, strict=True):
            cv2.line(shadow, cast[0], cast[1], (255 * self._shade,), width)
            for share, lit in ((1, 0.72), (0.7, 1)):
                cv2.line(hand, start, end, (*(lit * part for part in color), 255), max(1, int(share * width)))
        moved = np.ptp(self._view.project([(each.x, each.y, 1) for each in (keyframe, before)]), axis=0) / 2
        hand = cv2.blur(hand, tuple((moved + 2).clip(2, 30).astype(int).tolist()))
        shadow = cv2.blur(shadow, (round(self._softness * (1 + keyframe.height)) + 3,) * 2)
        through = cv2.multiply(255 - shadow, 255 - cv2.extractChannel(hand, 3), scale=1 / 255)
        through, color = (cv2.resize(layer, self.bare.shape[1::-1]) for layer in (through, hand))
        return cv2.cvtColor(through, cv2.COLOR_GRAY2BGR), cv2.cvtColor(color, cv2.COLOR_BGRA2BGR)

    def _in_front(self, points: Array) -> Array:
        """An elbow beside the camera would otherwise be projected through it."""
        depth = (points - self._view.eye) @ self._view.axes[2]
        moved: Array = points + np.maximum(4 - depth, 0)[..., None] * self._view.axes[2]
        return moved


def _posed(leg: Leg, time: float) -> Cube:
    assert leg.cube
    turns = leg.turns_left(time)
    if turns > 1 or (turns and leg.end - time > 0.3):
        pick = random.Random(hash((round(time * 30), leg.cube.spin)) % TUMBLES)
        face, (spin, tip, heading) = pick.choice(FACES), (pick.uniform(0, math.tau) for _ in range(3))
        return Cube(face, 0, 0, spin, tip, heading, make=leg.cube.make)
    tip = TIP_STEP * round(math.sqrt(turns) * math.pi / 2 / TIP_STEP)
    return replace(leg.cube, tip=leg.cube.tip + tip)


def _limbs(arm: Arm, keyframe: Keyframe) -> list[Limb]:
    forward = -np.array([math.cos(arm.seat), math.sin(arm.seat), 0]) * arm.size
    sideways = np.array([-forward[1], forward[0], 0])

    def limb(start: Sequence[float], end: Sequence[float], girth: float, color: Bgr = arm.skin) -> Limb:
        first, last = (
            (keyframe.x, keyframe.y, max(0.3, keyframe.height + up)) + along * forward + across * sideways
            for along, across, up in (start, end)
        )
        return first, last, girth * arm.size, color

    limbs = [limb((0, 0, -1.5), (0, 0, 1), 5.2 / arm.size, (40, 45, 110))] if keyframe.cup else []
    for number, (along, across, length, splay) in enumerate(FINGERS):
        fist = float(number != INDEX) if keyframe.pointing else keyframe.fist
        length, splay = length * (1 - 0.75 * fist), splay * (1 - 0.6 * fist)
        tip = along + length * math.cos(splay), across + length * math.sin(splay), -0.8
        nail = (arm.skin[0] * 1.2, arm.skin[1] * 1.1, arm.skin[2] * 1.05)
        limbs += [limb((along, across, 0), tip, 1.1), limb(tip, tip, 0.6, nail)]
    spine = pairwise([(-2.0, 0, 0.2), (-3.6, 0, 0.4), (-11, 0, 2), (-24, 0, 5)])
    limbs += [limb(*ends, girth) for ends, girth in zip(spine, (4.8, 3.3, 4.0), strict=True)][::-1]
    return [*limbs, limb((-7, 0, 1.2), (-24, 0, 5), 5, arm.sleeve)] if arm.sleeve else limbs


def _stick(frame: Frame, picture: Frame, left: int, top: int) -> None:
    picture = picture[max(0, -top) : max(0, len(frame) - top), max(0, -left) : max(0, frame.shape[1] - left)]
    if picture.size:
        under = frame[max(0, top) :, max(0, left) :][: len(picture), : picture.shape[1]]
        through = cv2.cvtColor(255 - cv2.extractChannel(picture, 3), cv2.COLOR_GRAY2BGR)
        under[:] = cv2.add(
            cv2.multiply(under, through, scale=1 / 255), cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR)
        )

"""What the scorer is told about each candidate: the networks' outputs, and how it sits among the dice."""

import numpy as np

from kismet_table.vision.pose import Array, Pose
from kismet_table.vision.reader.crops import face_of
from kismet_table.vision.reader.faces import CLEAR, COCKED, COVERED, IS_FACE, IS_TOP, LEAN_ERROR, LIKELY
from kismet_table.vision.reader.finder import CELL
from kismet_table.vision.reader.plane import USUAL_ERROR, leans_from_the_rest, sizes_at
from kismet_table.vision.reader.search import Search

KNOWN_ERROR = USUAL_ERROR / 2  # of the lean of a die that was read before

Features = dict[str, Array]  # a column for each name, and a row for each candidate


def features_of(search: Search) -> Features:
    """There must be a candidate. Dice that were known already count as the strongest, and get no row."""
    rows = slice(len(search.known), len(search.known) + len(search.candidates))
    poses = Pose.of_all(search.dice(-np.inf))
    strengths = np.array([np.inf] * len(search.known) + [each.strength for each in search.candidates])
    # The dice that the rest are compared with: the clear ones, or failing those the strongest thing.
    clear = strengths >= min(CLEAR, strengths[0])
    errors = [KNOWN_ERROR] * len(search.known) + [np.exp(c.logits[LEAN_ERROR]) for c in search.candidates]
    of_all = {
        **_from_the_plane(poses, clear, np.array(errors), search),
        **_from_neighbors(poses, strengths > LIKELY),
        **_from_the_count(strengths > LIKELY, search.expected),
    }
    return {
        **_from_the_networks(search),
        **_from_the_crops(search, clear[rows]),
        **_from_the_heatmaps(search),
        **{name: column[rows] for name, column in of_all.items()},
    }


def _from_the_networks(search: Search) -> Features:
    candidates = search.candidates
    logits = np.array([each.logits for each in candidates])
    poses = Pose.of_all([each.pose for each in candidates])
    found = Pose.of_all([each.detection.pose for each in candidates])
    sides = [[side.logits[IS_FACE] for side in each.sides] for each in candidates]
    side_on = np.array([each.detection.side_on for each in candidates])
    likely = [each.strength >= min(LIKELY, candidates[0].strength) for each in candidates]
    return {
        "score": np.array([each.detection.score for each in candidates]).clip(-5, 4),
        "is face": logits[:, IS_FACE].clip(-8, 10),
        "is top": logits[:, IS_TOP].clip(-8, 8),
        "covered": logits[:, COVERED].clip(-6, 8),
        "cocked": logits[:, COCKED].clip(-6, 8),
        "legible": -np.log(1.001 - np.array([each.faces.max() for each in candidates])),
        "ace": np.array([each.face == 1 for each in candidates]),
        "best side": np.array([max([0, *each]) for each in sides]).clip(0, 8),
        "moved": np.hypot(*poses.place_of(found.at).T).clip(0, 0.6),
        "resized": np.abs(np.log(poses.size / found.size)).clip(0, 0.6),
        "facing": poses.facing[:, 2],
        "side on": np.full(len(candidates), side_on[likely].mean()).clip(-8, 6),
    }


def _from_the_crops(search: Search, clear: Array) -> Features:
    """Dice of one set have one contrast and one tint."""
    faces = face_of(np.array([each.crop for each in search.candidates])).reshape(len(clear), -1, 3)
    contrasts, tints = np.log(faces.std(1).max(1) + 2), np.log(np.median(faces[:, ::3], 1) + 6)
    tints -= tints.mean(1, keepdims=True)
    if not clear.any():
        return dict.fromkeys(("faded", "odd tint"), np.zeros(len(clear)))
    unlike = np.linalg.norm(tints - np.median(tints[clear], 0), axis=1)
    return {
        "faded": (np.median(contrasts[clear]) - contrasts).clip(0, 2),
        "odd tint": (unlike / (np.median(unlike[clear]) + 0.05)).clip(0, 3),
    }


def _from_the_heatmaps(search: Search) -> Features:
    """How much of a die's body lies around each, in faces, that belongs to no likely die."""
    poses, unread = [each.pose for each in search.candidates], np.zeros(len(search.candidates))
    for heatmap in search.heatmaps:
        bodies = heatmap.bodies_besides(search.dice(LIKELY)) ** 2
        for n, pose in enumerate(poses):
            at, edge = heatmap.in_cells(pose.body), pose.size * heatmap.scale / CELL
            if np.all((at > -1) & (at < bodies.shape[::-1])):
                left, top = np.maximum(np.rint(at - 1.1 * edge), 0).astype(int)
                right, bottom = np.rint(at + 1.1 * edge).astype(int) + 1
                unread[n] = bodies[top:bottom, left:right].sum() / edge**2
    return {"unread body": np.sqrt(unread.clip(0, 2))}


def _from_the_plane(poses: Pose, clear: Array, errors: Array, search: Search) -> Features:
    if earlier := search.earlier:
        poses = Pose.of_all([*(poses[n] for n in range(len(clear))), *earlier])
        clear = np.append(clear, [True] * len(earlier))
        errors = np.append(errors, [KNOWN_ERROR] * len(earlier))
    leans, shape = search.plane.lean_of(poses), search.frame.shape
    flat = clear / (1 + (np.radians(leans) / (1.5 * USUAL_ERROR)) ** 4)
    from_the_rest = leans_from_the_rest(poses, 3 * flat / errors**2, shape)
    others = clear.sum() - clear
    fitting = np.clip(poses.size, *sizes_at(poses.at, poses[clear], shape))
    return {
        "other dice": np.minimum(others, 3),
        "lean": np.log(leans.clip(3, 60)),
        "lean from the rest": np.log(np.where(others > 1, from_the_rest, 0).clip(3, 30)),
        "lean in errors": np.log((np.radians(from_the_rest) / errors).clip(0.7, 8)) * (others > 1),
        "sideways": np.interp(leans, (30, 70), (0, 1)),
        "odd size": np.abs(np.log(poses.size / fitting)).clip(0, 0.8),
        "in a line": np.full(
            len(leans), (clear.sum() > 1) * np.exp(-np.ptp(poses.at[clear, 1]) / poses.size[0])
        ),
    }


def _from_neighbors(poses: Pose, likely: Array) -> Features:
    """Two flat tops are at least an edge apart, and two faces of one die share its center."""
    count = len(likely)
    others = likely & ~np.eye(count, dtype=bool)
    stronger = others & np.tri(count, dtype=bool)
    tops = np.linalg.norm(poses.place_of(poses.at[:, None]), axis=-1)
    bodies = np.linalg.norm(poses.body[:, None] - poses.body, axis=-1) / poses.size
    sides = poses.body + np.stack([way * poses.axes[..., axis] / 2 for axis in (0, 1) for way in (-1, 1)])
    at_a_side = np.linalg.norm(poses.at[:, None, None] - sides, axis=-1).min(1) / poses.size
    return {
        "nearest top": tops.min(1, where=others, initial=1.5),
        "nearest stronger top": tops.min(1, where=stronger, initial=1.1),
        "nearest body": bodies.min(1, where=stronger, initial=0.8),
        "nearest side": at_a_side.min(1, where=others, initial=0.5),
    }


def _from_the_count(likely: Array, expected: int) -> Features:
    others = likely.sum() - likely
    return {
        "is wanted": others == expected - 1,
        "is spare": others >= expected,
        "one is missing": np.full(len(likely), likely.sum() == expected - 1),
    }

"""Teaches the second network to read a face, to correct its pose, and to reject what is none."""
# mypy: allow-subclassing-any

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from kismet_table.vision.pose import QUARTER_TURNS, Array, Pose
from kismet_table.vision.reader.crops import PIPS, PLACES
from kismet_table.vision.reader.look import COCKED, COLOR, COVERED, FACE, IS_FACE, IS_TOP, LEAN_ERROR, POSE
from training.augment import Retake
from training.decoys import miss_every_face, near_misses
from training.finding import TOPS
from training.labels import UNASKED, Role, poses_of
from training.networks import FacesNet, surprise
from training.pool import LABELS, Deck, Pool

# Sixteenths of a batch: top faces, sides, things, near misses, and what has just tempted the finder.
DEALS = np.array([9, 2, 1, 1, 3])
# Shares of a face that are hidden. Between the first two, either answer is right.
CLEAR, PARTLY, UNREADABLE, GONE = 0.04, 0.13, 0.26, 0.6
POSE_WEIGHTS = [1, 1, 1, 1.5, 1.5, 0.15, 0.15, 0.3, 0.3]
FROM_ABOVE = math.cos(math.radians(38))


class Reading(nn.Module):
    def __init__(self, pool: Pool, batch: int) -> None:
        super().__init__()
        self.network, self._retake = FacesNet(), Retake()
        self._pool, self._counts = pool, (DEALS * batch // DEALS.sum()).tolist()
        self._decks = nn.ModuleList(Deck(pool, each) for each in (TOPS, LABELS, TOPS))
        self.places = nn.Buffer(torch.from_numpy(PLACES))
        self.pose_weights = nn.Buffer(torch.tensor(POSE_WEIGHTS))

    def shuffle_in(self, slots: slice) -> None:
        labels, (tops, sides, things) = self._pool.labels[slots], self._decks
        roles, legible = labels["role"], (labels["hidden"] < GONE) & ~labels["faint"]
        tops.shuffle_in(slots, ((roles == Role.TOP) & legible)[:, :TOPS])
        sides.shuffle_in(slots, np.isin(roles, (Role.SIDE, Role.FRONT)) & legible)
        things.shuffle_in(slots, (roles == Role.THING)[:, :TOPS])

    def deal(self, rng: Generator, tempting: tuple[Array, Pose] | None) -> dict[str, Array]:
        """Where each crop is cut, and what is true of it."""
        *counts, missing, tempted = self._counts
        hands = [deck.deal(rng, count) for deck, count in zip(self._decks, counts, strict=True)]
        hands.append(self._decks[0].deal(rng, missing + tempted))
        slots, columns = map(np.concatenate, zip(*hands, strict=True))
        labels, real = self._pool.labels[slots, columns], np.arange(len(slots)) < sum(counts[:2])
        poses = poses_of(labels)
        _put(poses, missing + tempted, near_misses(rng, poses[-missing - tempted :]))
        if tempting:
            slots[-tempted:] = tempting[0][:tempted]
            _put(poses, tempted, tempting[1][:tempted])
        guesses, counts_as = _guess(rng, poses, real), real.copy()
        counts_as[~real] = miss_every_face(guesses[~real], self._pool.labels[slots[~real]])

        hidden, recolored, truth = labels["hidden"], rng.random(len(slots)) < 0.25, guesses.encode(poses)
        readable = real & (hidden < UNREADABLE)
        return {
            "slots": slots,
            "columns": columns,
            "to scene": np.concatenate([guesses.axes, guesses.at[..., None]], axis=-1),
            "shapes": _as_another_picture_has(rng, guesses).shape,
            "recolored": recolored,
            "face": np.where(readable, labels["face"] - 1, UNASKED).astype(int),
            "color": np.where(readable & ~recolored, labels["color"], UNASKED).astype(int),
            "is face": np.where(counts_as, real, UNASKED),
            "is top": np.where(real & (labels["cocked"] != 1), labels["role"] == Role.TOP, UNASKED),
            "covered": np.where(real & ((hidden < CLEAR) | (hidden > PARTLY)), hidden > PARTLY, UNASKED),
            "cocked": np.where(real, labels["cocked"], UNASKED),
            "pose": truth,
            "axes": guesses.axes * (np.exp(truth[:, 2]) / poses.size)[:, None, None],
            "facing": poses.facing,
        }

    def forward(self, dealt: dict[str, Tensor]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        """The losses by name, and what `mark` needs to know."""
        fine = self._pool.sample(dealt["slots"], dealt["to scene"], self.places, channels=3)
        crops = self._retake(halved(fine), dealt["recolored"])
        answers = self.network(
            as_planes(crops).contiguous(memory_format=torch.channels_last), dealt["shapes"]
        )
        real = dealt["is face"] == 1

        def which(part: slice, name: str) -> Tensor:
            return functional.cross_entropy(
                answers[:, part], dealt[name], reduction="none", label_smoothing=2e-4
            )

        def whether(part: int, name: str) -> Tensor:
            return surprise(answers[:, part], dealt[name] == 1) * (dealt[name] != UNASKED)

        losses = {
            "face": 1.5 * which(FACE, "face"),
            "color": 1.5 * which(COLOR, "color"),
            "is face": whether(IS_FACE, "is face") * (1.3 - 0.5 * real),
            "is top": 0.4 * whether(IS_TOP, "is top"),
            "covered": 0.5 * whether(COVERED, "covered"),
            "cocked": 0.6 * whether(COCKED, "cocked"),
        }
        marks = {"lost": sum(losses.values())}
        misplaced = functional.smooth_l1_loss(answers[:, POSE], dealt["pose"], beta=0.02, reduction="none")
        error, expected = _lean_error(answers[:, POSE], dealt), answers[:, LEAN_ERROR]
        losses["pose"] = real * 0.7 * (misplaced * self.pose_weights).sum(1)
        losses["lean"] = real * 2.5 * error
        losses["lean error"] = real * 0.05 * (error.detach() / expected.exp() + expected)
        return {name: loss.mean() for name, loss in losses.items()}, marks

    def mark(self, dealt: dict[str, Array], marks: dict[str, Array]) -> None:
        ends = np.cumsum(self._counts)
        for deck, end, count in zip(self._decks, ends, self._counts, strict=False):
            hand = slice(end - count, end)
            deck.mark((dealt["slots"][hand], dealt["columns"][hand]), marks["lost"][hand])


def halved(pictures: Tensor) -> Tensor:
    rows = pictures[:, :, ::2] + pictures[:, :, 1::2]
    return (rows[..., ::2] + rows[..., 1::2]).mul_(0.25)


def as_planes(crops: Tensor) -> Tensor:
    """`crops.as_planes`, for the training device."""
    spread, mean = torch.std_mean(crops[..., PIPS, PIPS], (2, 3), correction=0, keepdim=True)
    against_white = (crops * (2 / ((mean + spread).amax(1, True) + 6))).clamp(max=4) - 1.2
    levels = crops - mean
    return torch.cat([against_white, levels / (levels.abs() * 0.4 + spread.amax(1, True) + 3)], 1)


def _put(poses: Pose, count: int, last: Pose) -> None:
    poses.at[-count:], poses.axes[-count:], poses.normal[-count:] = last.at, last.axes, last.normal


def _guess(rng: Generator, poses: Pose, real: Array) -> Pose:
    """Poses as the finder gives them, or, for the rest, as a first look has corrected them."""
    count = len(real)
    rough = (rng.random(count) < 0.45) & real
    errors = rng.normal(size=(count, 9)) * np.where(rough, 1, 0.35)[:, None]
    errors[:, :5] = (errors[:, :5] * (0.09, 0.09, 0.12, 0.07, 0.07)).clip(-0.27, 0.27)
    spin = np.where(rough & (rng.random(count) < 0.25), rng.uniform(-np.pi, np.pi, count), 0.6 * errors[:, 5])
    errors[:, 5], errors[:, 6] = np.cos(spin), np.sin(spin)
    guess = poses.decode(errors)
    mirrors = np.column_stack([rng.choice([-1, 1], count), np.ones(count)])[:, None]
    normal = poses.normal + 0.13 * poses.size[:, None] * rng.normal(size=(count, 2))
    guess = Pose(guess.at, guess.axes * mirrors, normal).squared_up()
    # Dice seen from above come any way up, or the lean would be guessed from the crop's own "up".
    turns = QUARTER_TURNS[rng.integers(4, size=count) * (poses.facing[:, 2] > FROM_ABOVE)]
    return Pose(guess.at, guess.axes @ turns, normal)


def _as_another_picture_has(rng: Generator, poses: Pose) -> Pose:
    """Mirrored, and at times on its side or in the wrong proportions. None of that changes a crop."""
    count = len(poses.at)
    stretch = np.exp(rng.uniform(-0.22, 0.22, count) * (rng.random(count) < 0.04))
    turns = QUARTER_TURNS[rng.integers(4, size=count) * (rng.random(count) < 0.25)]
    scales = np.column_stack([stretch * rng.choice([-1, 1], count), 1 / stretch])
    return poses.moved(turns * scales[:, None], np.zeros(2))


def _lean_error(found: Tensor, dealt: dict[str, Tensor]) -> Tensor:
    """About the radians between the face's normal as it was found and as it is."""
    truth, (lean, depth) = dealt["pose"], dealt["facing"].split([2, 1], 1)
    slip = (dealt["axes"] * (found[:, 7:].clamp(-3, 3).sinh() - truth[:, 7:].sinh())[:, None]).sum(2)
    squash = (found[:, 3:5] - truth[:, 3:5]) * depth * lean.norm(dim=1, keepdim=True)
    squares = slip.square().sum(1) - (slip * lean).sum(1).square() + 2 * squash.square().sum(1)
    return (squares + 1e-5).sqrt()

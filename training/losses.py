"""How wrong each network's answers to a batch are: a loss for each example, by name."""

import torch
from torch import Tensor
from torch.nn import functional

from kismet_table.vision.reader import faces, finder
from training.labels import UNASKED

FINDER_POSE_WEIGHTS = torch.tensor([1, 1, 1, 1.2, 1.2, 0.2, 0.2, 0.6, 0.6])
FACES_POSE_WEIGHTS = torch.tensor([1, 1, 1, 1.5, 1.5, 0.15, 0.15, 0.3, 0.3])

Tensors = dict[str, Tensor]


def finder_losses(answers: Tensor, batch: Tensors) -> Tensors:
    shares, tops = batch["share"], answers[..., finder.TOP]
    present = (shares > 0).float()
    focus = (tops.sigmoid() - present).abs().detach() + 0.03  # spend little on the easy cells
    # Guessing at dice that cannot be seen would put phantoms on every table.
    focus = torch.minimum(focus, 1.1 - 0.5 * present)
    misplaced = functional.smooth_l1_loss(
        answers[..., finder.POSE], batch["pose"], beta=0.04, reduction="none"
    )
    return {
        "top": ((shares + batch["empty"]) * focus * _log_loss(tops, present)).sum(1) / 4,
        "place": 0.12 * (shares * (misplaced @ FINDER_POSE_WEIGHTS)).sum(1),
        "body": 1.5 * _log_loss(answers[..., finder.BODY], batch["body"]).mean(1),
        "side on": 0.15 * (shares * _log_loss(answers[..., finder.SIDE_ON], batch["side on"])).sum(1),
    }


def class_losses(answers: Tensor, batch: Tensors) -> Tensors:
    """Those of the second network's verdicts."""

    def which(part: slice, name: str) -> Tensor:
        return functional.cross_entropy(answers[:, part], batch[name], reduction="none", label_smoothing=2e-4)

    def whether(part: int, name: str) -> Tensor:
        return _log_loss(answers[:, part], batch[name] == 1) * (batch[name] != UNASKED)

    return {
        "face": 1.5 * which(faces.FACE, "face"),
        "color": 1.5 * which(faces.COLOR, "color"),
        "is face": whether(faces.IS_FACE, "is face") * (1.3 - 0.5 * (batch["is face"] == 1)),
        "is top": 0.4 * whether(faces.IS_TOP, "is top"),
        "covered": 0.5 * whether(faces.COVERED, "covered"),
        "cocked": 0.6 * whether(faces.COCKED, "cocked"),
    }


def pose_losses(answers: Tensor, batch: Tensors) -> Tensors:
    """Those of the second network's corrections, and of how far it expects its lean to be off."""
    real, found, expected = batch["is face"] == 1, answers[:, faces.POSE], answers[:, faces.LEAN_ERROR]
    misplaced = functional.smooth_l1_loss(found, batch["pose"], beta=0.02, reduction="none")
    error = _lean_error(found, batch)
    return {
        "pose": real * 0.7 * (misplaced @ FACES_POSE_WEIGHTS),
        "lean": real * 5 * error,
        "lean error": real * 0.05 * (error.detach() / expected.exp() + expected),
    }


def _log_loss(logits: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")


def _lean_error(found: Tensor, batch: Tensors) -> Tensor:
    """About the radians between the face's normal as it was found and as it is."""
    truth, (lean, depth) = batch["pose"], batch["facing"].split([2, 1], 1)
    slip = (batch["axes"] * (found[:, 7:].clamp(-3, 3).sinh() - truth[:, 7:].sinh())[:, None]).sum(2)
    squash = (found[:, 3:5] - truth[:, 3:5]) * depth * lean.norm(dim=1, keepdim=True)
    squares = slip.square().sum(1) - (slip * lean).sum(1).square() + 2 * squash.square().sum(1)
    return (squares + 1e-5).sqrt()

"""One step of learning, for both networks."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from kismet_table.vision.pose import Array
from training.networks import has_half_precision

DECAY = 0.04
WHITENING = (3.4445, -4.775, 2.0315)  # Muon's polynomial, which takes every singular value to about 1
REHEARSALS = 3

Named = dict[str, Array]


class Stepper(nn.Module):  # type: ignore[misc]
    """Kernels step along their whitened momentum, as in Muon, and all other weights as in Adam.

    The networks are so small that a GPU would wait for Python, so there the step is recorded and replayed.
    On a processor, each lesson has a core of its own.
    """

    def __init__(self, lessons: Sequence[nn.Module], device: torch.device) -> None:
        super().__init__()
        self.lessons = nn.ModuleList(lessons).to(device, memory_format=torch.channels_last)
        self._momenta = [
            {kernel: torch.zeros_like(kernel) for kernel in [w for w in each.parameters() if w.ndim > 1][:-1]}
            for each in lessons
        ]
        others = [w for w in self.parameters() if all(w not in kernels for kernels in self._momenta)]
        cores = ThreadPoolExecutor(len(lessons), initializer=_prepare_core)
        self._map = cores.map if device.type == "cpu" else map
        self._rate = torch.zeros((), device=device)
        self._adam = torch.optim.Adam(others, self._rate, fused=True, capturable=device.type == "cuda")
        self._dealt: list[dict[str, Tensor]] = []
        self._results: list[tuple[dict[str, Tensor], dict[str, Tensor]]] = []
        self._recording: torch.cuda.CUDAGraph | None = None

    def get_extra_state(self) -> tuple[list[list[Tensor]], dict[str, Any]]:
        return [list(momenta.values()) for momenta in self._momenta], self._adam.state_dict()

    def set_extra_state(self, state: tuple[list[list[Tensor]], dict[str, Any]]) -> None:
        for momenta, saved in zip(self._momenta, state[0], strict=True):
            for momentum, values in zip(momenta.values(), saved, strict=True):
                momentum.copy_(values)
        self._adam.load_state_dict(state[1])
        self._adam.param_groups[0]["lr"] = self._rate  # loading puts a copy in its place

    def begin(self, dealt: Sequence[Named], rate: float) -> None:
        """A GPU goes on with it after this returns."""
        given = [{name: _as_tensor(values) for name, values in hand.items()} for hand in dealt]
        if not self._dealt:
            self._dealt = [
                {name: part.to(self._rate.device, copy=True) for name, part in hand.items()} for hand in given
            ]
            self._recording = self._record() if self._rate.is_cuda else None
        for kept, hand in zip(self._dealt, given, strict=True):
            for name, values in hand.items():
                kept[name].copy_(values)
        self._rate.fill_(rate)
        self._recording.replay() if self._recording else self._step()

    def results(self) -> list[tuple[Named, Named]]:
        """Each lesson's losses and marks, once the step is done."""
        return [(_as_arrays(losses), _as_arrays(marks)) for losses, marks in self._results]

    def _record(self) -> torch.cuda.CUDAGraph:
        recording, aside = torch.cuda.CUDAGraph(), torch.cuda.Stream()
        aside.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(aside):
            for _ in range(REHEARSALS):
                self._step()
        torch.cuda.current_stream().wait_stream(aside)
        self.zero_grad()
        with torch.cuda.graph(recording, capture_error_mode="thread_local"):  # another thread pins the scenes
            self._step()
        return recording

    def _step(self) -> None:
        self.zero_grad()
        self._results = list(self._map(self._learn, range(len(self.lessons))))
        self._adam.step()

    def _learn(self, index: int) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
        lesson = self.lessons[index]
        losses, marks = lesson(self._dealt[index])
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(lesson.parameters(), 5)
        with torch.no_grad():
            for kernel, momentum in self._momenta[index].items():
                way = _whitened(kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.05), 0.95).flatten(1))
                kernel -= self._rate * (DECAY * kernel + way.view(kernel.shape))
        return _detached(losses), _detached(marks)


def _prepare_core() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # a dead unit's momentum fades to numbers on which Intel's cores crawl


def _whitened(way: Tensor) -> Tensor:
    if len(way) > way.shape[1]:
        return _whitened(way.T).T.contiguous()
    first, second, third = WHITENING
    way = (way / (way.norm() + 1e-12)).to(torch.bfloat16 if has_half_precision(way.device) else way.dtype)
    for _ in range(5):
        square = way @ way.T
        way = torch.addmm(way, torch.addmm(square, square, square, beta=second, alpha=third), way, beta=first)
    return way * (0.2 * math.sqrt(way.shape[1]))  # about the size of Adam's steps


def _as_tensor(values: Array) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(values, np.float32 if values.dtype == float else None))


def _as_arrays(tensors: dict[str, Tensor]) -> Named:
    return {name: values.cpu().numpy() for name, values in tensors.items()}


def _detached(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: values.detach() for name, values in tensors.items()}

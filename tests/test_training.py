"""Training prepares pictures with PyTorch, and the reader with OpenCV. The two must agree."""

import numpy as np
import pytest

from kismet_table.vision.reader import crops, finder
from training.labels import Role, poses_of
from training.scenes import draw_scene

torch = pytest.importorskip("torch", reason="installed only for training")

from training import finding, reading  # noqa: E402
from training.pool import LABELS, NOTHING, Pool  # noqa: E402
from training.stepping import Stepper  # noqa: E402


@pytest.fixture(scope="module")
def scene():
    return next(scene for n in range(20) if Role.TOP in (scene := draw_scene(1, n))[1]["role"])


def planes_of(picture):
    return torch.from_numpy(picture).permute(2, 0, 1)[None].float()


def test_the_finder_is_taught_on_what_it_will_be_given(scene):
    picture = scene[0][..., :3].copy()
    assert finding.even_out(planes_of(picture))[0].numpy() == pytest.approx(
        finder.even_out(picture), abs=0.05
    )


def test_the_second_network_is_taught_on_what_it_will_be_given(scene):
    picture, labels = scene
    pose = poses_of(labels[labels["role"] == Role.TOP])[0]
    pool = Pool(1, torch.device("cpu"))
    pool.add((torch.from_numpy(picture[None]), np.full((1, LABELS), NOTHING)))
    matrix = torch.from_numpy(np.column_stack([pose.axes, pose.at])[None])
    fine = pool.sample(torch.tensor([0]), matrix, torch.from_numpy(crops.PLACES), channels=3)
    crop = crops.cut_out(picture[..., :3].copy(), pose)
    assert reading.halved(fine).numpy() == pytest.approx(planes_of(crop).numpy(), abs=3)
    assert reading.as_planes(planes_of(crop)).numpy() == pytest.approx(crops.as_planes(crop[None]), abs=1e-4)


class Fading(torch.nn.Linear):
    def forward(self, dealt):
        return {"loss": super().forward(dealt["tiny"]).sum()}, {"square": dealt["tiny"].square()}


def test_a_step_takes_numbers_that_would_slow_the_processor_for_zero():
    tiny = np.full(1, 1e-20, np.float32)
    stepper = Stepper([Fading(1, 1)], torch.device("cpu"))
    stepper.begin([{"tiny": tiny}], rate=0.01)
    [(_, marks)] = stepper.results()
    assert marks["square"] == 0 < tiny**2

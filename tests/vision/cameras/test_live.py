import queue

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.live import FROZEN, FROZEN_AFTER, LOST_AFTER, WARM_UP_FRAMES, LiveCamera
from tests.waiting import eventually


class Feed:
    """A capture whose reads block until the test gives it a frame."""

    def __init__(self):
        self.frames, self.released, self.now = queue.Queue(), False, 0.0
        self.reading = False
        self.camera = LiveCamera(lambda: self, silent="silent", lost="lost", clock=lambda: self.now)

    def read(self):
        if self.reading:
            self.frames.task_done()
        level = self.frames.get()
        self.reading = True
        if level is None:
            raise cv2.error("the driver gave up")
        return True, np.full((8, 8, 3), level, np.uint8)

    def release(self):
        self.released = True

    def give(self, *levels):
        for level in levels:
            self.frames.put(level)
        self.frames.join()


@pytest.fixture
def feed():
    feed = Feed()
    yield feed
    feed.frames.put(None)
    feed.camera.close()


def test_warm_up_frames_are_skipped(feed):
    feed.give(*[1] * WARM_UP_FRAMES)
    assert feed.camera.next_shot() is None
    feed.give(9)
    assert feed.camera.next_shot().frame[0, 0, 0] == 9


def test_a_camera_that_gives_a_frame_a_second_is_not_kept_warming_up(feed):
    for level in (1, 2):
        feed.now += 1
        feed.give(level)
    assert feed.camera.next_shot().frame[0, 0, 0] == 2


def test_a_slow_reader_gets_the_newest_frame_and_gets_it_once(feed):
    feed.give(*range(50))
    assert feed.camera.next_shot().frame[0, 0, 0] == 49
    assert feed.camera.next_shot() is None


def test_a_read_that_hangs_means_lost(feed):
    feed.give(*range(20))
    feed.camera.next_shot()
    feed.now += LOST_AFTER + 1
    with pytest.raises(CameraError, match="lost"):
        feed.camera.next_shot()


def test_a_camera_that_never_gives_a_frame_says_so(feed):
    feed.now += 60
    with pytest.raises(CameraError, match="silent"):
        feed.camera.next_shot()


def test_a_driver_that_fails_is_released_and_lost(feed):
    feed.frames.put(None)
    with pytest.raises(CameraError):
        feed.camera.first_shot()
    assert eventually(lambda: feed.released)


def test_a_frozen_picture_is_a_warning_until_it_changes(feed):
    feed.give(*[7] * 20)
    feed.camera.next_shot()
    assert feed.camera.warnings == ()
    feed.now += FROZEN_AFTER + 1
    feed.give(7)
    assert feed.camera.next_shot()
    assert FROZEN in feed.camera.warnings
    feed.give(8)
    feed.camera.next_shot()
    assert FROZEN not in feed.camera.warnings


def test_the_rate_is_counted_whatever_the_driver_says(feed):
    def film(rate):
        for level in range(12 * rate):
            feed.now += 1 / rate
            feed.give(level % 256)
        feed.camera.next_shot()
        return " ".join(feed.camera.warnings)

    assert "only 10 a second" in film(10)
    assert film(15) == ""

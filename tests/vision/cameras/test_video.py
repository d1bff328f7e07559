import math

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras.camera import CameraError, Shot
from kismet_table.vision.cameras.video import FAR_BEHIND, Playback, Video


@pytest.fixture
def video(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "play.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 20, (64, 48))
    for number in range(5):
        writer.write(np.full((48, 64, 3), 50 * number, np.uint8))
    writer.release()
    return Video((tmp_path / "play.avi").rename(tmp_path / "soirée: 100%d.avi"))


def number_of(shot):
    return round(shot.frame.mean() / 50)


def test_each_frame_comes_with_its_time(video):
    assert [(round(shot.time, 3), number_of(shot)) for shot in video.shots()] == [
        (n / 20, n) for n in range(5)
    ]


class Projector:
    """Plays ten seconds at 20 frames a second by a clock of its own. Each frame is its number."""

    def __init__(self, decoding):
        self.now, self.decoding = 0.0, decoding
        self.playback = Playback(self.shots_from, lambda: self.now, self.spend)

    def spend(self, seconds):
        self.now += seconds

    def shots_from(self, start):
        for number in range(math.ceil(20 * start), 200):
            self.spend(self.decoding)
            yield Shot(number / 20, number)

    def play(self, reading):
        """The frames seen, and how late the latest of them was."""
        seen, lateness, began = [], [], self.now
        self.playback.playing = True
        while not self.playback.ended:
            if (shot := self.playback.next_shot()) and not self.playback.ended:
                seen.append(shot.frame)
                lateness.append(self.now - began - shot.frame / 20)
                self.spend(reading)
        return seen, max(lateness)


def test_playback_waits_to_be_started_skips_nothing_and_holds_the_last_frame():
    projector = Projector(decoding=0.005)
    assert [projector.playback.next_shot().frame for _ in range(2)] == [0, 0]
    assert projector.play(reading=0.02)[0] == list(range(1, 200))
    assert projector.playback.next_shot().frame == 199


@pytest.mark.parametrize(("decoding", "reading", "late"), [(0.005, 0.2, 0.3), (0.1, 0.1, 3 * FAR_BEHIND)])
def test_a_slow_computer_gets_fewer_frames_and_does_not_fall_behind(decoding, reading, late):
    seen, lateness = Projector(decoding).play(reading)
    assert lateness < late
    assert seen == sorted(set(seen))
    assert seen[-1] == 199


def test_a_video_can_start_in_the_middle(video):
    assert [number_of(shot) for shot in video.shots(0.15)] == [3, 4]


def test_an_opencv_without_ffmpeg_takes_the_blame(tmp_path, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda back_end: back_end != cv2.CAP_FFMPEG)
    (tmp_path / "play.mp4").write_bytes(b"in a format that only FFmpeg knows")
    with pytest.raises(CameraError, match="has no FFmpeg"):
        Video(tmp_path / "play.mp4").checked()


@pytest.mark.parametrize(
    "content", [b"", b"not a video" * 50, cv2.imencode(".jpg", np.zeros((9, 9), np.uint8))[1].tobytes()]
)
def test_a_file_that_is_no_video_is_named(tmp_path, content, capfd):
    (tmp_path / "play.mp4").write_bytes(content)
    with pytest.raises(CameraError, match=r"play\.mp4 is not a video"):
        Video(tmp_path / "play.mp4").checked()
    assert capfd.readouterr().err == ""


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CameraError, match="no camera or video file called"):
        Video(tmp_path / "gone.mp4").checked()

import cv2
import numpy as np
import pytest

from kismet_table.vision.cameras.camera import CameraError
from kismet_table.vision.cameras.video import Video
from tests.waiting import eventually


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


def test_playback_waits_to_be_started_skips_nothing_and_holds_the_last_frame(video):
    playback = video.open()
    assert [number_of(playback.first_shot()) for _ in range(2)] == [0, 0]
    playback.playing = True
    seen = []
    eventually(lambda: seen.append(number_of(playback.first_shot())) or playback.ended)
    assert seen[-5:] == [1, 2, 3, 4, 4]


@pytest.mark.parametrize(
    "content", [b"", b"not a video" * 50, cv2.imencode(".jpg", np.zeros((9, 9), np.uint8))[1].tobytes()]
)
def test_a_file_that_is_no_video_is_named(tmp_path, content, capfd):
    (tmp_path / "play.mp4").write_bytes(content)
    with pytest.raises(CameraError, match=r"play\.mp4 is not a video"):
        Video(tmp_path / "play.mp4")
    assert capfd.readouterr().err == ""


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CameraError, match="no camera or video file called"):
        Video(tmp_path / "gone.mp4")

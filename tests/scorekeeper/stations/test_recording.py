import json
import os
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from kismet_table.cli.watch import watch
from kismet_table.scorekeeper.stations.camera import recording
from kismet_table.scorekeeper.stations.camera.recording import CannotRecord, Recorder
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.cameras.video import Video
from tests.scorekeeper.tables import running
from tests.waiting import eventually
from tests.webui.camera_page import Page, computer

__all__ = ["computer"]


def noise(time, size=(48, 64)):
    return Shot(time, np.random.default_rng(round(100 * time)).integers(256, size=(*size, 3), dtype=np.uint8))


def record(folder, shots, **options):
    notices = {}
    recorder = Recorder(folder, notices.__setitem__, **options)
    for shot in shots:
        recorder.film(shot)
    with running(recorder.run):
        pass
    return recorder, notices


def test_an_evening_replays_through_watch_beside_what_the_players_corrected(tmp_path, computer, monkeypatch):
    monkeypatch.setattr(recording, "BACKLOG", 10**9)  # the demo runs faster than life here
    page = Page(tmp_path, "demo", partial(Recorder, tmp_path / "filmed"))
    with running(page.recorder.run), running(page.station.run):
        page.table.start(["Ann"])
        page.until("waiting")
        page.roll_demo()
        faces = eventually(lambda: page.game["faces"])
        page.post("moves", type="correct", die=0, face=faces[0] % 6 + 1)
        assert page.camera["recording"]
    (video,), (notes,) = (list((tmp_path / "filmed").glob(kind)) for kind in ("*.avi", "*.jsonl"))
    replayed = CliRunner().invoke(watch, [str(video), "--json"]).stdout.splitlines()
    assert [json.loads(line)["faces"] for line in replayed] == [sorted(faces)]
    lines = [json.loads(line) for line in notes.read_text().splitlines()]
    assert [entry["type"] for line in lines for entry in line.get("entries", ())] == [
        "start",
        "roll",
        "correct",
    ]
    (landed,) = (line for line in lines if "landing" in line)
    assert (landed["video"], landed["time"]) == (
        video.name,
        pytest.approx(json.loads(replayed[0])["time"], abs=0.3),
    )


def test_uneven_frames_keep_their_times_and_a_turned_phone_starts_a_new_video(tmp_path):
    record(tmp_path, [noise(5), noise(6), noise(6.01), noise(8), noise(8.2, (64, 48)), noise(8.4, (64, 48))])
    first, second = (list(Video(path).shots()) for path in sorted(tmp_path.glob("*.avi")))
    assert (first[-1].time, second[-1].time) == pytest.approx((3, 0.2), abs=0.07)
    assert second[0].frame.shape == (64, 48, 3)


def test_it_stops_with_a_notice_at_its_limit(tmp_path):
    recorder, notices = record(tmp_path, [noise(frame / 15, (240, 320)) for frame in range(20)], limit=1000)
    assert (recorder.on, "has reached" in notices["recording"]) == (False, True)
    assert len(list(Video(next(tmp_path.glob("*.avi"))).shots())) == recording.FRAMES_BETWEEN_CHECKS


def test_it_stops_before_the_disk_is_too_full_for_games(tmp_path, monkeypatch):
    monkeypatch.setattr(recording.shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    recorder, notices = record(tmp_path, [noise(0)])
    assert (recorder.on, "disk is nearly full" in notices["recording"]) == (False, True)


def test_a_folder_that_cannot_be_made_is_refused_at_the_start(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotRecord, match="Cannot record into"):
        Recorder(tmp_path / "file" / "folder", print)


def test_the_frames_that_wait_are_bounded_by_their_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "BACKLOG", 3 * noise(0).frame.nbytes)
    recorder, _ = record(tmp_path, [noise(number / 15) for number in range(9)])
    assert recorder._frames == 3
    recorder.film(noise(1))
    assert recorder._inbox.qsize() == 1


LIMITED = """
import pathlib, resource, sys
from tests.scorekeeper.stations.test_recording import noise, record
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
print(record(pathlib.Path(sys.argv[1]), [noise(number / 15, (240, 320)) for number in range(40)])[1])
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on a file's size")
def test_a_video_that_cannot_be_written_stops_the_recording(tmp_path, pytestconfig):
    printed = subprocess.check_output(
        [sys.executable, "-c", LIMITED, tmp_path], cwd=pytestconfig.rootpath, text=True
    )
    assert "Recording has stopped: file too large" in printed


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_folder_whose_name_is_not_utf_8_is_recorded_into(tmp_path):
    folder = tmp_path / os.fsdecode(b"Zo\xeb")
    assert record(folder, [noise(0), noise(0.1)])[1] == {}
    assert [video.stat().st_size > 1000 for video in folder.glob("*.avi")] == [True]

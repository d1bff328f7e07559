"""Proves an install in a clean environment: `python -m tests.installed VENV`. CI runs it on the wheel.

It plays a roll through the demo camera, and has `read` read that roll's picture. Then it plays a whole game
by sending a drawn table's frames to the phone's route over HTTPS, and tapping only boxes.
"""

import itertools
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.serving import ROOT, served
from tests.vision.cameras.fakes import jpeg_of
from tests.waiting import eventually
from tests.webui.servers import Ports
from training.play.film import Film


def dice_seen(state):
    return state["game"]["faces"] or state["question"]


def prove(venv, scratch):
    command = [str(venv / "bin" / "kismet-table")]
    seeded = [str(venv / "bin" / "python"), "-P", str(ROOT / "tests" / "seeded.py")]
    with served(scratch, "--demo", command=seeded) as table:

        def fetch(path):
            return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{table.port}{path}").read()

        assert b"Kismet" in fetch("/")
        assert table.call("/", Host="table.test") == (401, None), "the join page is missing"
        for file in (ROOT / "webui" / "static").rglob("*.*"):
            assert fetch("/" + file.relative_to(ROOT / "webui").as_posix())
        table.call("/api/games", {"players": ["Ann"]})
        eventually(lambda: table.state()["camera"]["state"] == "waiting")
        eventually(lambda: table.call("/api/camera/roll", {})[0] == 200)
        picture = eventually(lambda: dice_seen(table.state()) and table.state()["camera"]["picture"])
        (scratch / "roll.jpg").write_bytes(fetch(f"/api/camera/roll.jpg?id={picture['id']}"))
    reading = json.loads(subprocess.check_output([*command, "read", "roll.jpg", "--json"], cwd=scratch))
    assert len(reading["dice"]) == 5, reading
    for paper in ("LICENSE", "NOTICE"):
        assert list(venv.glob(f"lib/*/site-packages/kismet_table-*/licenses/{paper}")), f"{paper} is missing"
    for package in ("training", "torch", "onnx", "tests", "benchmarks"):
        assert not list(venv.glob(f"lib/*/site-packages/{package}")), f"{package} was installed"


def play_by_phone(venv, scratch):
    command = [str(venv / "bin" / "kismet-table")]
    with (
        served(scratch, "--camera", "phone", "--secure-port", "0", command=command) as table,
        ExitStack() as opened,
    ):
        phone = Ports(table.port, table.secure_port, opened).link(secure=True)
        table.call("/api/games", {"players": ["Ann"]})
        film, turns = Film(1), []
        for turn in range(15):
            faces = random.Random(turn).choices(range(1, 7), k=5)
            film.throw(faces, rest=1.0)
            turns.append((faces, film.now))
            film.pick_up(faces)
        shots = film.shots()
        for faces, until in turns:
            for shot in itertools.takewhile(lambda shot, until=until: shot.time <= until, shots):
                headers = {"Content-Type": "image/jpeg"}
                phone.request("POST", f"/api/camera/frames?time={shot.time}", jpeg_of(shot.frame), headers)
                answer = phone.getresponse()
                assert answer.status == 200, answer.read()
                answer.read()
                time.sleep(1 / film.lens.rate)
            game = table.until(dice_seen)["game"]
            assert (game["roll"], sorted(game["faces"])) == (1, sorted(faces)), table.state()["question"]
            table.move("score", box=max(game["previews"], key=game["previews"].get))
        assert table.state()["game"]["over"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        prove(Path(sys.argv[1]).absolute(), Path(folder))
        play_by_phone(Path(sys.argv[1]).absolute(), Path(folder))
    print("The installed table serves its page, plays the demo, reads a picture and plays a game by phone.")

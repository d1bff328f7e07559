"""Proves an install in a clean environment: `python -m tests.installed VENV`. CI runs it on the wheel.

It plays a roll through the demo camera, and has `read` read that roll's picture.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.serving import ROOT, served
from tests.waiting import eventually


def dice_seen(state):
    return state["game"]["faces"] or state["question"]


def prove(venv, scratch):
    command = [str(venv / "bin" / "kismet-table")]
    with served(scratch, "--demo", command=command) as table:

        def fetch(path):
            return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{table.port}{path}").read()

        assert b"Kismet" in fetch("/")
        assert table.call("/", Host="table.test") == (401, None), "the join page is missing"
        for file in (ROOT / "webui" / "static").rglob("*.*"):
            assert fetch("/" + file.relative_to(ROOT / "webui").as_posix())
        table.call("/api/games", {"players": ["Ann"]})
        eventually(lambda: table.state()["camera"]["state"] == "waiting")
        eventually(lambda: table.call("/api/camera/roll", {})[0] == 200)
        eventually(lambda: dice_seen(table.state()) and table.state()["camera"]["picture"])
        (scratch / "roll.jpg").write_bytes(fetch("/api/camera/roll.jpg"))
    reading = json.loads(subprocess.check_output([*command, "read", "roll.jpg", "--json"], cwd=scratch))
    assert len(reading["dice"]) == 5, reading
    for package in ("training", "torch", "onnx", "tests", "benchmarks"):
        assert not list(venv.glob(f"lib/*/site-packages/{package}")), f"{package} was installed"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        prove(Path(sys.argv[1]).absolute(), Path(folder))
    print("The installed table serves its page, plays the demo and reads a picture.")

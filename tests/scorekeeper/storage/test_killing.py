import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.scorekeeper.storage.killed import next_move
from tests.scorekeeper.tables import lasting, notices, open_table

KILLS = 50  # benchmarks.kills makes it 200, of the real server


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killed_at_random_moments_it_keeps_every_answered_move_and_no_half_move(tmp_path, pytestconfig):
    command = [sys.executable, "-m", "tests.scorekeeper.storage.killed", tmp_path / "killed", str(KILLS)]
    lives = json.loads(subprocess.check_output(command, cwd=pytestconfig.rootpath))
    for (_, answered), (found, _) in pairwise(lives):
        assert found in (answered, answered + 1)  # one more, if it was saved but not yet answered

    killed, calm = open_table(tmp_path / "killed"), open_table(tmp_path / "calm")
    assert killed.state()["version"] >= lives[-1][1] > 0
    while calm.state()["version"] < killed.state()["version"]:
        next_move(calm)
    assert (lasting(killed), notices(killed)) == (lasting(calm), {})
    for one, other in zip(killed.store.history.every_game(), calm.store.history.every_game(), strict=True):
        assert [replace(each, person=None) for each in one.results] == [
            replace(each, person=None) for each in other.results
        ]
        assert killed.store.load(one.id).play.log.entries[1:] == calm.store.load(one.id).play.log.entries[1:]

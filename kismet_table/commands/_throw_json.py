"""The line that `watch --json` prints, which is the same for a camera and a tray."""

import json

from kismet_table.engine.game.throw import Throw, problems


def throw_json(seconds: float, throw: Throw) -> str:
    return json.dumps(
        {
            "time": round(seconds, 3),
            "faces": sorted(throw.faces),
            "kept": None if throw.kept is None else sorted(throw.kept),
            "sure": throw.sure,
            "problems": problems(throw),
        }
    )

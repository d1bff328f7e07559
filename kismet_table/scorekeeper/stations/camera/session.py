"""One chosen camera, from its frames to its landings, and what to tell the players about it."""

from collections.abc import Callable

from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.landing import Turn
from kismet_table.engine.game.throw import Source, Throw, problems
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.scorekeeper.views.values import View
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.link import CameraLink
from kismet_table.vision.cameras.video import Playback
from kismet_table.vision.following.follower import Activity
from kismet_table.vision.following.watcher import FilmedLanding, Reads, Watcher

DOING = {
    Activity.WAITING: "Waiting for a throw.",
    Activity.MOVING: "Dice are moving.",
    Activity.READING: "Reading the dice.",
}
LASTING_DOUBTS = (Doubt.DARK, Doubt.BLURRED, Doubt.SMALL)  # worth saying before any throw


class CameraSession:
    def __init__(self, link: CameraLink, calibrator: Calibrator, reader: Callable[[], Reads]) -> None:
        self.link, self.calibrator, self._reader = link, calibrator, reader
        self.shot: Shot | None = None
        self.watcher: Watcher | None = None

    def look(self, turn: Turn) -> FilmedLanding | None:
        """Waits a moment for the next frame, and follows the dice in it. Call it on the main thread."""
        shot = self.link.next_shot()
        if not self.link.delivering:
            # Nobody saw what the dice did meanwhile, so when the camera is back they are only lying there.
            self.shot = self.watcher = None
        if shot is None:
            return None
        self.shot, self.watcher = shot, self.watcher or Watcher(self._reader())
        return self.watcher.see(shot, self.calibrator.profile, turn, kismet_set=self.calibrator.kismet_set)

    def close(self) -> None:
        self.link.close()
        self.shot = self.watcher = None

    def view(self, asked: Throw | None) -> View:
        state, message = self._state(asked)
        source, camera = self.link.source, self.link.camera
        return {
            "state": state,
            "message": message,
            "source": source.text,
            "name": source.name,
            "demo": isinstance(source, Demo),
            "warnings": [*(camera.warnings if camera else ()), *self.calibrator.warnings],
            **self.calibrator.view(),
        }

    def _state(self, asked: Throw | None) -> tuple[str, str]:
        camera, watcher = self.link.camera, self.watcher
        if self.link.trouble:
            return "lost", f"{self.link.trouble} Until it is back, tap the dice in."
        if watcher is None:
            return "opening", "Opening the camera."
        if watcher.activity is not Activity.WAITING:
            return watcher.activity.value, DOING[watcher.activity]
        lasting = in_words(doubt for doubt in watcher.reading.picture_doubts if doubt in LASTING_DOUBTS)
        if doubts := problems(asked) if asked and asked.source is Source.CAMERA else lasting:
            return "unsure", " ".join(doubts)
        if isinstance(camera, Playback) and (camera.ended or not camera.playing):
            return (
                "waiting",
                "The video has ended." if camera.ended else "The video plays when a game starts.",
            )
        return "waiting", DOING[Activity.WAITING]

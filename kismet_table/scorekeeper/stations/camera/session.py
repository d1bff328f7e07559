"""One camera, from its frames to its landings, and what to tell the players about it."""

from collections.abc import Callable

from kismet_table.engine.game.dice import Faces, spell
from kismet_table.engine.game.doubts import Doubt, in_words
from kismet_table.engine.game.throw import Source, problems
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import SetDice
from kismet_table.scorekeeper.playing.throws import awaits_a_throw, may_be_the_next_players, not_shown
from kismet_table.scorekeeper.stations.camera.calibrator import Calibrator
from kismet_table.scorekeeper.views.camera import CameraState, CameraStatus
from kismet_table.scorekeeper.views.questions import Choice
from kismet_table.vision.cameras.camera import CameraLink, CameraSource, Shot
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.video import Playback
from kismet_table.vision.following.follower import Activity
from kismet_table.vision.following.watcher import FilmedLanding, Watcher
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import FrameReading

LASTING_DOUBTS = (Doubt.DARK, Doubt.BLURRED, Doubt.SMALL, Doubt.LOW_VIEW)  # worth saying before any throw
PLAINLY_DICE = 3  # a face or a plug may pass for one die, but not for this many
VIDEO_WAITS = "The video plays when a game starts."
NOT_LOOKING = "The camera has been out since this roll."
MAYBE_MISSED = "Dice have moved since this roll, and the camera cannot see all five."
ALL_FIVE = "All five dice were thrown again, so check that {} threw them."
NO_DICE_YET = "{} has seen no dice. Point it at them, or set up another camera."


class CameraSession:
    def __init__(
        self, source: CameraSource, calibrator: Calibrator, reader: Callable[[], Reader], *, chosen: bool
    ) -> None:
        self.link, self.calibrator, self._reader = CameraLink(source), calibrator, reader
        self.source, self.chosen = source, chosen
        self.seen_dice = isinstance(source, Demo)
        self.has_filmed = False
        self.has_new_game = False  # which has yet to hear of the dice that lie there
        self.shot: Shot | None = None  # the latest
        self.watcher: Watcher | None = None

    @property
    def private(self) -> bool:
        """Nobody chose it, so it may be looking at the room, even with dice in view."""
        return not self.chosen

    @property
    def reading(self) -> FrameReading:
        watcher = self.watcher
        return watcher.reading if watcher else FrameReading()

    def interrupted(self) -> FilmedLanding | None:
        """With no frame to follow: if the camera is lost, any throw that was being weighed."""
        if self.link.delivering or self.shot is None or self.watcher is None:
            return None
        self.shot = None
        return self.watcher.finish()

    def follow(self, shot: Shot) -> FilmedLanding | None:
        """Call it on the main thread."""
        calibrator = self.calibrator
        self.shot, self.watcher = shot, self.watcher or Watcher(self._reader(), calibrator.inks)
        if self.has_new_game:
            self.has_new_game = False
            self.watcher.tell_again()
        filmed = self.watcher.see(shot, calibrator.profile)
        self.seen_dice |= sum(not die.doubt for die in self.reading.dice) >= PLAINLY_DICE
        return filmed

    def close(self) -> None:
        self.link.close()
        self.shot = self.watcher = None

    def status(self, play: Play | None) -> CameraStatus:
        camera, calibrator, watcher = self.link.camera, self.calibrator, self.watcher
        lying = watcher.lying if watcher and self.shot else None
        others = not_shown(play, lying) if play and lying else None
        return CameraStatus(
            *self._state(play, others),
            lying=Choice("Use these dice", SetDice(others), others) if others else None,
            caution=self._caution(play),
            source=self.source.text,
            name=self.source.name,
            demo=isinstance(self.source, Demo),
            private=self.private,
            seen_dice=self.seen_dice,
            warnings=(*(camera.warnings if camera else ()), *calibrator.warnings),
            calibrated=calibrator.calibrated,
            suggest_calibration=bool(calibrator.warnings),
            calibration=calibrator.status,
        )

    def _caution(self, play: Play | None) -> str | None:
        if play and may_be_the_next_players(play) and not isinstance(self.source, Demo):
            return ALL_FIVE.format(play.game.current.name)
        if not (play and awaits_a_throw(play)):
            return None
        if self.shot is None or self.watcher is None:
            return NOT_LOOKING
        return MAYBE_MISSED if self.watcher.may_have_missed_a_throw else None

    def _state(self, play: Play | None, others: Faces | None) -> tuple[CameraState, str]:
        camera, watcher = self.link.camera, self.watcher
        if self.link.trouble:
            return "lost", f"{self.link.trouble} Until it is back, tap the dice in."
        if watcher is None or self.shot is None:
            return "opening", self.source.awaited
        if self.private and not self.seen_dice:
            return "waiting", NO_DICE_YET.format(self.source.name)
        if others:
            return "unsure", f"The camera sees other dice: {spell(others)}."
        if watcher.activity is Activity.READING:
            return "reading", "Reading the dice."
        if watcher.activity is Activity.MOVING:
            return "moving", "Dice are moving." if self.seen_dice else "Something is moving."
        if play and play.asked and play.asked.throw.source is Source.CAMERA:
            return "unsure", " ".join(problems(play.asked.throw))
        if lasting := in_words(doubt for doubt in watcher.reading.picture_doubts if doubt in LASTING_DOUBTS):
            return "unsure", " ".join(lasting)
        if isinstance(camera, Playback) and (camera.ended or not camera.playing):
            return "waiting", "The video has ended." if camera.ended else VIDEO_WAITS
        if not self.seen_dice:
            return "waiting", "No dice seen yet. Throw them in view."
        return "waiting", "Waiting for a throw."

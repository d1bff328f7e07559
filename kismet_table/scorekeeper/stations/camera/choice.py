"""Which camera to use: the one remembered, and those to choose another from."""

import contextlib
from dataclasses import dataclass

from kismet_table.scorekeeper.errors import NotFound, NotSaved
from kismet_table.scorekeeper.stations.camera.pictures import thumbnail
from kismet_table.scorekeeper.storage.settings import Settings
from kismet_table.scorekeeper.views.camera import CameraChoice, CameraChoices
from kismet_table.vision.cameras.camera import CameraSource
from kismet_table.vision.cameras.demo import Demo
from kismet_table.vision.cameras.looking import find_webcams
from kismet_table.vision.cameras.phone import Phone
from kismet_table.vision.cameras.pi_module import PiModule
from kismet_table.vision.cameras.sources import from_setting, source_named, to_setting
from kismet_table.vision.cameras.stream import Stream
from kismet_table.vision.cameras.video import Video
from kismet_table.vision.cameras.webcam import Webcam
from kismet_table.vision.following.tracks import new_id
from kismet_table.vision.pictures import Frame

NO_CAMERA = "none"
MOST_NAMED = 4

# Settings.
CHOSEN, LAST_STREAM, GUIDED = "camera", "camera-stream", "guided"


@dataclass(frozen=True, slots=True)
class Found:
    source: CameraSource
    jpeg: bytes
    id: int

    @property
    def choice(self) -> CameraChoice:
        address = f"/api/camera/thumbnails/{self.source.text}.jpg?id={self.id}"
        return CameraChoice(self.source.text, self.source.name, address)


class CameraList:
    """Its lists are replaced and never changed, so any thread may read them."""

    def __init__(self, settings: Settings, given: CameraSource | None, *, set_up: bool) -> None:
        """`given` came from the command line, where `set_up` says that one was named at all."""
        self._settings = settings
        self._found: tuple[Found, ...] | None = None
        self._named: tuple[CameraSource, ...] = ()
        self.searching = False
        self.setting = chosen = settings.get(CHOSEN)
        self.remembered = from_setting(chosen)
        self.wants_none = isinstance(chosen, str)
        self.guide = not (set_up or chosen or settings.get(GUIDED))
        for source in (from_setting(settings.get(LAST_STREAM)), self.remembered, given):
            self._keep_listed(source)

    @property
    def choices(self) -> CameraChoices | None:
        if self._found is None and not self.searching:
            return None
        return CameraChoices(self.searching, tuple(found.choice for found in self._found or ()))

    @property
    def named(self) -> tuple[CameraChoice, ...]:
        return tuple(CameraChoice(source.text, source.name) for source in self._named)

    def is_listed(self, text: str) -> bool:
        return text in (NO_CAMERA, Demo.text, Phone.text) or self._listed(text) is not None

    def source(self, text: str) -> CameraSource | None:
        """A listed stream is found by its address without the password, which other devices never see."""
        return None if text == NO_CAMERA else self._listed(text) or source_named(text)

    def thumbnail(self, text: str) -> bytes | None:
        return next((found.jpeg for found in self._found or () if found.source.text == text), None)

    def remember(self, source: CameraSource | None) -> None:
        """The demo is for one sitting, and leaves the real choice as it was."""
        if setting := to_setting(source) if source else NO_CAMERA:
            self.put_back(setting)

    def put_back(self, setting: object) -> None:
        self._settings.set(CHOSEN, setting)
        self.setting = setting

    def note_working(self, source: CameraSource) -> None:
        """An address is listed only once it has given a picture, so that a mistyped one leaves nothing."""
        self._keep_listed(source)
        if isinstance(source, Stream) and to_setting(source) == self.setting:
            with contextlib.suppress(NotSaved):  # it stays listed for tonight
                self._settings.set(LAST_STREAM, self.setting)

    def forget(self, text: str) -> None:
        """A stream's password goes with it."""
        if all(each.text != text for each in self._named):
            raise NotFound("No such address or file is listed.")
        if (chosen := from_setting(self.setting)) and chosen.text == text:
            self.put_back(NO_CAMERA)
        if (last := from_setting(self._settings.get(LAST_STREAM))) and last.text == text:
            self._settings.set(LAST_STREAM, None)
        self._named = tuple(each for each in self._named if each.text != text)

    def end_guide(self) -> None:
        if self.guide:
            self._settings.set(GUIDED, True)
            self.guide = False

    def search(self, in_use: tuple[CameraSource, Frame] | None) -> None:
        """Call it on the main thread. The camera in use cannot be opened twice, so it lends its frame."""
        found = [in_use] if in_use and isinstance(in_use[0], Webcam | PiModule) else []
        found += find_webcams(skip=found[0][0].text if found else None)
        found.sort(key=lambda pair: pair[0].text.zfill(2))
        self._found = tuple(Found(source, thumbnail(frame), new_id()) for source, frame in found)
        self.searching = False

    def _listed(self, text: str) -> CameraSource | None:
        sources = (*(found.source for found in self._found or ()), *self._named)
        return next((source for source in sources if source.text == text), None)

    def _keep_listed(self, source: CameraSource | None) -> None:
        if isinstance(source, Stream | Video):
            others = (each for each in self._named if each.text != source.text)
            self._named = (*others, source)[-MOST_NAMED:]

"""Which camera to use: the one remembered, and the list to choose another from."""

import contextlib
from dataclasses import dataclass

from kismet_table.scorekeeper.stations.camera.pictures import picture_id, thumbnail
from kismet_table.scorekeeper.storage.settings import Settings
from kismet_table.scorekeeper.views.values import View
from kismet_table.vision.cameras.camera import CameraError, CameraSource
from kismet_table.vision.cameras.stream import Stream
from kismet_table.vision.cameras.webcam import Webcam, find_webcams, first_webcam
from kismet_table.vision.pictures import Frame

NO_CAMERA = "none"
SETTING = "camera"


def remember(settings: Settings, source: CameraSource | None) -> None:
    """The demo and a video are for one sitting, and leave the real choice as it was."""
    match source:
        case None:
            settings.set(SETTING, NO_CAMERA)
        case Webcam():
            settings.set(SETTING, {"index": int(source.text), "model": source.model})
        case Stream():
            settings.set(SETTING, {"url": source.url})


def remembered(settings: Settings) -> CameraSource | None:
    """The camera last chosen on the page, else the first that gives frames. Call it on the main thread.

    Raises CameraError where none was chosen and none works.
    """
    match settings.get(SETTING):
        case str():
            return None
        case {"index": int(index), "model": str() | None as model}:
            return Webcam(index, model)
        case {"url": str(url)}:
            with contextlib.suppress(CameraError):
                return Stream(url)
    return first_webcam()


@dataclass(frozen=True, slots=True)
class Listed:
    webcam: Webcam
    jpeg: bytes
    id: int

    @property
    def view(self) -> View:
        number = self.webcam.text
        address = f"/api/camera/thumbnails/{number}.jpg?id={self.id}"
        return {"source": number, "name": self.webcam.name, "thumbnail": address}


def list_webcams(in_use: tuple[CameraSource, Frame] | None) -> list[Listed]:
    """Call it on the main thread. The camera in use cannot be opened twice, so it lends its latest frame."""
    found = [(in_use[0], in_use[1])] if in_use and isinstance(in_use[0], Webcam) else []
    found += find_webcams(skip=found[0][0].text if found else None)
    found.sort(key=lambda pair: int(pair[0].text))
    return [Listed(webcam, thumbnail(frame), picture_id()) for webcam, frame in found]

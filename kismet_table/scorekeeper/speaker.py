"""Which one device makes the table's sounds. Several at once would echo, since each hears of a roll late."""

import threading
import time
from collections.abc import Callable

from kismet_table.scorekeeper.bulletin import Bulletin, Sound
from kismet_table.scorekeeper.storage.settings import Settings

MUTED_SETTING = "muted"
SILENT_SECONDS = 12  # a page that can sound says so every five


class Speaker:
    def __init__(
        self, bulletin: Bulletin, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._bulletin = bulletin
        self._settings = settings
        self._clock = clock
        self._lock = threading.Lock()
        self._heard_at = 0.0
        bulletin.update(sound=Sound(muted=bool(settings.get_as(MUTED_SETTING, bool))))

    def offer(self, device: str, *, able: bool = True, muted: bool | None = None) -> None:
        """A device keeps the sounds for as long as it keeps offering. Switching them on also takes them."""
        with self._lock:
            sound, now = self._bulletin.snapshot.state.sound, self._clock()
            speaker = sound.device
            if muted is False or speaker in (None, device) or now - self._heard_at > SILENT_SECONDS:
                speaker, self._heard_at = device if able else None, now
            self._bulletin.update(sound=Sound(sound.muted if muted is None else muted, speaker))
        if muted is not None:  # afterwards, so that a full disk cannot keep the table from being quiet
            self._settings.set(MUTED_SETTING, muted)

"""Which one device makes the table's sounds. Several at once would echo, since each hears of a roll late."""

import time
from collections.abc import Callable

from kismet_table.scorekeeper.state import LiveState, Sound
from kismet_table.scorekeeper.storage.settings import Settings

MUTED_SETTING = "muted"
SILENT_SECONDS = 12  # a page that can sound says so every five


class Speaker:
    def __init__(
        self, live: LiveState, settings: Settings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._live, self._settings, self._clock = live, settings, clock
        self._heard_at = 0.0
        self._chosen: str | None = None
        live.update(sound=Sound(muted=bool(settings.get_as(MUTED_SETTING, bool))))

    def offer(
        self, device: str, *, able: bool = True, tapped: bool = False, muted: bool | None = None
    ) -> None:
        """The sounds follow the latest tap, unless a device that still offers has switched them on itself."""
        with self._live.lock:
            sound, now = self._live.state.sound, self._clock()
            speaker = sound.device if now - self._heard_at <= SILENT_SECONDS else None
            if muted is False:
                speaker = self._chosen = device
            elif speaker is None or (tapped and speaker != self._chosen):
                speaker = device
            if speaker == device:
                speaker, self._heard_at = device if able else None, now
            self._live.update(sound=Sound(sound.muted if muted is None else muted, speaker))
        if muted is not None:  # afterwards, so that a full disk cannot keep the table from being quiet
            self._settings.set(MUTED_SETTING, muted)

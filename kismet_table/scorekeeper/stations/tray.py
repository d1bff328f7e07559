"""The tray's place at the table: hands on its landings, shows its state and keeps its latest lines."""

import contextlib
import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass

from kismet_table.device.decoder import HeardLine
from kismet_table.device.link import BAUDS, DEFAULT_BAUD, Link, TrayState, TrayStatus
from kismet_table.device.ports import Port, listed_ports
from kismet_table.scorekeeper.errors import Malformed, NotSaved
from kismet_table.scorekeeper.table import Table

CHOICE_SETTING = "tray"
LAST_FACES_SETTING = "tray-faces"  # so that dice left lying in the tray are no new roll after a restart
MONITOR_LINES = 50
LONGEST_PORT = 200  # characters


@dataclass(frozen=True, slots=True)
class TrayChoice:
    port: str | None = None  # a port, a pyserial URL or "auto"; None for no tray
    baud: int = DEFAULT_BAUD
    dtr_rts: bool = True  # whether those two lines of the port are raised

    def __post_init__(self) -> None:
        if self.port is not None and not (0 < len(self.port) <= LONGEST_PORT and self.port.isprintable()):
            raise Malformed(f"A port's name is 1 to {LONGEST_PORT} plain characters.")
        if self.baud not in BAUDS:
            raise Malformed(f"The baud rate must be from {BAUDS[0]} to {BAUDS[-1]}.")


class TrayStation:
    def __init__(
        self,
        table: Table,
        port: str | None = None,
        baud: int | None = None,
        dtr_rts: bool | None = None,
        ports: Callable[[], list[Port]] = listed_ports,
    ) -> None:
        """What is given here overrides the saved choice for this run. The port "none" is no tray."""
        self._table = table
        self.ports = ports
        saved = self._saved_choice()
        self.choice = TrayChoice(
            None if port == "none" else port or saved.port,
            baud or saved.baud,
            saved.dtr_rts if dtr_rts is None else dtr_rts,
        )
        self._numbers = itertools.count(1)
        self.lines: tuple[tuple[int, HeardLine], ...] = ()  # the latest, numbered, oldest first

    @property
    def status(self) -> TrayStatus:
        return self._table.live.state.tray

    def choose(self, choice: TrayChoice) -> None:
        """Choosing the same again starts afresh, as after swapping one board for another."""
        self._table.settings.set(CHOICE_SETTING, choice)
        self.choice = choice

    def run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            choice = self.choice
            if choice.port is None:
                self._table.live.update(tray=TrayStatus(TrayState.OFF))
                stopping.wait(0.1)
                continue
            self._table.live.update(tray=TrayStatus(TrayState.SEARCHING, message="Connecting to the tray."))
            link = Link(choice.port, choice.baud, self._last_faces(), self.ports, choice.dtr_rts)
            with contextlib.closing(link):
                while not stopping.is_set() and self.choice is choice:
                    self._take(link.listen())
                    self._table.live.update(tray=link.status)

    def _take(self, events: list[HeardLine]) -> None:
        self.lines = (*self.lines, *((next(self._numbers), event) for event in events))[-MONITOR_LINES:]
        landings = [event.landing for event in events if event.landing]
        for landing in landings:
            self._table.offer(landing)
        if landings and landings[-1].dice:
            with contextlib.suppress(NotSaved):  # the table already says so, for the throw itself
                self._table.settings.set(LAST_FACES_SETTING, landings[-1].faces)

    def _saved_choice(self) -> TrayChoice:
        with contextlib.suppress(Malformed):
            return self._table.settings.get_as(CHOICE_SETTING, TrayChoice) or TrayChoice()
        return TrayChoice()

    def _last_faces(self) -> tuple[int, ...]:
        return self._table.settings.get_as(LAST_FACES_SETTING, tuple[int, ...]) or ()

"""Puts the running table together. This is the only place where all the parts meet."""

import logging
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from kismet_table import home
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.computers import Computers
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.recording import Recorder
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.table import Table
from kismet_table.startup import desktop, running
from kismet_table.startup.banner import Banner
from kismet_table.startup.housekeeping import Chore, in_turns, look_after_games
from kismet_table.startup.local_name import announce
from kismet_table.startup.running import AlreadyRunning, only_copy
from kismet_table.startup.stopping import stop_on_ctrl_c, stop_soon
from kismet_table.startup.supervisor import Supervisor
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import family_app
from kismet_table.webui.certificate import Certificate
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.ports import SecurePort, listening
from kismet_table.webui.server import WebServer


@dataclass(frozen=True, slots=True)
class Options:
    """Those of `serve`."""

    camera: str | None
    tray: str | None
    baud: int | None
    dtr_rts: bool | None
    host: str
    port: int | None
    secure_port: SecurePort
    browser: bool | None
    record: Path | None


def run_or_show_table(options: Options, damaged: Future[bool]) -> None:
    """Whoever starts it a second time at its own screen is looking for its page."""
    try:
        run_table(options, damaged)
    except AlreadyRunning:
        wants_page = desktop.somebody_is_here() if options.browser is None else options.browser
        if not (wants_page and running.show_page()):
            raise


def run_table(options: Options, damaged: Future[bool]) -> None:
    """Returns after Ctrl-C. Whatever can refuse to start does so before any thread runs."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    sys.setswitchinterval(0.001)  # or a request waits 5 ms at each hand-over while the coach works
    with ExitStack() as opened:
        opened.enter_context(only_copy(home.home()))
        plain, secure = opened.enter_context(listening(options.host, options.port, options.secure_port))
        addresses = Addresses.of(plain, secure)
        opened.enter_context(running.found_at(addresses.laptop() or addresses.plain(addresses.host)))
        first_start = not home.database_file().exists()
        store = opened.enter_context(closing(Store(home.database_file(), damaged=damaged.result())))
        solver = Solver(home.solved_folder())
        table = Table(store, solver)
        recorder = Recorder(options.record, table.notify) if options.record else None
        camera = CameraStation(table, home.profiles_folder(), options.camera, recorder)
        tray = TrayStation(table, options.tray, options.baud, options.dtr_rts)
        computers = Computers(table)

        key = FamilyKey(table.settings)
        app = family_app(table, camera, tray, computers, key, addresses, stop_soon)
        certificate = Certificate(home.certificate_file(), addresses.hosts)
        server = WebServer(app, key, plain, (secure, certificate) if secure else None)
        banner = Banner(addresses, key, for_phone=options.camera == "phone")
        key.on_reset = banner.show_new_key

        supervisor = Supervisor(table.notify)
        opened.callback(supervisor.stop)
        stop_on_ctrl_c(supervisor.stopping)
        supervisor.start("web server", server.run)
        supervisor.start("tray", tray.run)
        supervisor.start("coach", table.publisher.run)
        supervisor.start("computer players", computers.run)
        chores: list[Callable[[], Chore]] = [
            partial(look_after_games, table),
            partial(announce, addresses),
            banner.hint_if_nobody_comes,
            partial(desktop.stay_awake, table),
        ]
        supervisor.start("housekeeping", partial(in_turns, chores))
        banner.show()
        solver.solution(Rules())  # while the family sets up, so that the first roll has its advice
        if recorder and options.record:
            supervisor.start("recorder", recorder.run)
            click.echo(f"The camera's video is being saved in  {click.format_filename(options.record)}")
        if options.browser or (options.browser is None and first_start and desktop.somebody_is_here()):
            desktop.open_browser(addresses.laptop() or key.link(addresses.plain(addresses.host)))
        supervisor.run("camera", camera.run)  # here, because macOS asks permission only on the main thread

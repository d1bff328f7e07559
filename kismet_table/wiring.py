"""Puts the running table together. This is the only place where all the parts meet."""

import logging
from contextlib import ExitStack, closing
from functools import partial

from kismet_table import home
from kismet_table.banner import print_banner
from kismet_table.process import only_copy, stop_on_ctrl_c
from kismet_table.scorekeeper.solver import Solver
from kismet_table.scorekeeper.stations.camera.station import CameraStation
from kismet_table.scorekeeper.stations.tray import TrayStation
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.supervisor import Supervisor
from kismet_table.scorekeeper.table import Table
from kismet_table.webui.addresses import laptop_address, network_addresses
from kismet_table.webui.app import create_app
from kismet_table.webui.camera_routes import camera_routes
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import guard
from kismet_table.webui.server import Server, listen
from kismet_table.webui.tray_routes import tray_routes


def run_table(
    source: str | None, tray_port: str | None, baud: int | None, host: str, port: int | None
) -> None:
    """Returns after Ctrl-C. Whatever can refuse to start does so before any thread runs."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    with ExitStack() as opened:
        opened.enter_context(only_copy(home.home()))
        listener = opened.enter_context(listen(host, port))
        store = opened.enter_context(closing(Store(home.database_file())))
        solver = Solver(home.solved_folder())
        table = Table(store, solver)
        camera = CameraStation(table, home.profiles_folder(), source)
        tray = TrayStation(table, tray_port, baud)
        key = FamilyKey(table.settings)

        listening = listener.getsockname()[:2]
        app = create_app(table, camera_routes(camera), tray_routes(tray))
        guard(app, key, partial(network_addresses, *listening))
        server = opened.enter_context(closing(Server(app, listener)))

        supervisor = Supervisor(table.notify)
        opened.callback(supervisor.stop)
        stop_on_ctrl_c(supervisor.stopping)
        supervisor.start("web server", server.run)
        supervisor.start("tray", tray.run)
        supervisor.start("solver", solver.run)
        supervisor.start("coach", table.run_coach)
        print_banner(laptop_address(*listening), network_addresses(*listening), key)
        supervisor.run("camera", camera.run)  # here, because macOS asks permission only on the main thread

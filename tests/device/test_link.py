import errno
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import serial
import serial.rfc2217
from serial.urlhandler import protocol_loop

from kismet_table.device import link as link_module
from kismet_table.device.link import AUTO, Link, TrayState
from kismet_table.device.ports import PortUnavailable, open_port
from kismet_table.device.simulator import LoopbackSocket
from tests.device.boards import CLONE, Hub, needs_pseudo_terminals
from tests.waiting import eventually


@pytest.fixture(autouse=True)
def prompt_retries(monkeypatch):
    monkeypatch.setattr(link_module, "RETRY", 0.0)


@pytest.fixture
def hub(tmp_path):
    with closing(Hub(tmp_path)) as hub:
        yield hub


@pytest.fixture
def link_to(hub):
    with ExitStack() as links:

        def link_to(port):
            link = links.enter_context(closing(Link(port, 9600, ports=hub.ports)))
            link.listen()
            return link

        yield link_to


def reach(link, state):
    eventually(lambda: (link.listen(), link.status.state is state)[1])


def next_line(link):
    (event,) = eventually(link.listen)
    return event


@needs_pseudo_terminals
class TestNamedPort:
    def test_it_is_connected_once_open_and_hears_a_line_sent_in_halves(self, hub, link_to):
        board = hub.plug_in()
        link = link_to(board.name)
        assert (link.status.state, link.status.port) == (TrayState.CONNECTED, board.name)
        board.write(b"3 1 4")
        assert link.listen() == []
        board.write(b" 6 2\r\n")
        assert next_line(link).landing.faces == (3, 1, 4, 6, 2)

    def test_it_is_found_under_a_new_name_and_its_old_reading_is_not_replayed(self, hub, link_to):
        board = hub.plug_in()
        link = link_to(board.name)
        board.write(b"31462\n5 5")
        assert next_line(link).landing
        hub.unplug(board)
        reach(link, TrayState.LOST)
        assert "plug it in again" in link.status.message
        board = hub.plug_in()
        reach(link, TrayState.CONNECTED)
        assert link.status.port == board.name
        board.send("31462")
        assert next_line(link).landing is None
        board.send("55555")
        assert next_line(link).landing.faces == (5,) * 5

    def test_a_stall_of_the_computer_is_no_silence_of_the_board(self, hub, link_to, monkeypatch):
        board = hub.plug_in()
        link = link_to(board.name)
        board.send("31462")
        assert next_line(link).landing
        board.send("31462")
        eventually(board.unread)
        clock = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: clock() + 10)
        assert next_line(link).meaning == "Not counted: the same dice again."

    def test_its_twin_is_not_taken_for_it(self, hub, link_to):
        hub.plug_in(CLONE)
        board = hub.plug_in(CLONE)
        link = link_to(board.name)
        hub.unplug(board)
        reach(link, TrayState.LOST)
        link.listen()
        assert link.status.state is TrayState.LOST
        board = hub.plug_in(CLONE)
        reach(link, TrayState.CONNECTED)
        assert link.status.port == board.name

    def test_a_missing_port_is_named_and_waited_for(self, hub, link_to, tmp_path):
        link = link_to(str(tmp_path / "ttyUSB1"))
        assert link.status.state is TrayState.UNAVAILABLE
        assert "ttyUSB1: plug the tray in" in link.status.message
        hub.plug_in()
        reach(link, TrayState.CONNECTED)

    def test_a_port_in_use_says_so(self, hub, link_to):
        board = hub.plug_in()
        link_to(board.name)
        assert "Another program is using" in link_to(board.name).status.message

    @pytest.mark.skipif(not shutil.which("ps"), reason="there is no ps to ask")
    def test_a_terminal_window_is_left_alone(self, hub, link_to):
        window = hub.plug_in()
        shell = f"import os; os.login_tty(os.open({window.name!r}, os.O_RDWR)); print(flush=True); input()"
        with subprocess.Popen([sys.executable, "-c", shell]) as process:
            try:
                eventually(window.received)
                assert "is a terminal window" in link_to(window.name).status.message
            finally:
                process.kill()

    def test_a_wrong_baud_rate_is_suggested_until_text_arrives(self, hub, link_to):
        board = hub.plug_in()
        link = link_to(board.name)
        board.write(b"\x80\xf8\x00x\xfe\x86\n")
        next_line(link)
        assert "at 9600 baud" in link.status.message
        board.send("Dice tray ready")
        next_line(link)
        assert link.status.message is None

    def test_a_flood_of_throws_is_named_and_none_of_it_counts(self, hub, link_to):
        board = hub.plug_in()
        link = link_to(board.name)
        board.write(b"11111\n22222\n22222\n" * 50)
        assert not any(event.landing for event in eventually(link.listen))
        assert "far too fast" in link.status.message

    def test_totals_are_a_trouble_only_from_a_board_that_sends_no_faces(self, hub, link_to):
        board = hub.plug_in()
        link = link_to(board.name)
        troubles = []
        for line in ("TOTAL 16", "31462", "TOTAL 16"):
            board.send(line)
            next_line(link)
            troubles.append(link.status.message)
        assert "only a total" in troubles[0]
        assert troubles[1:] == [None, None]


@needs_pseudo_terminals
class TestAuto:
    def test_it_takes_the_port_that_speaks_and_opens_each_once_and_writes_to_none(
        self, hub, link_to, monkeypatch
    ):
        opened = []
        monkeypatch.setattr(
            "kismet_table.device.connection.open_port",
            lambda *port: opened.append(port[0]) or open_port(*port),
        )
        gps, built_in, tray = hub.plug_in(CLONE), hub.plug_in(usb=None), hub.plug_in()
        link = link_to(AUTO)
        built_in.send("11111")
        gps.send("$GPGGA,123519,4807.038,N")
        assert next_line(link).landing is None
        assert link.status.state is TrayState.SEARCHING
        tray.send("31462")
        assert next_line(link).landing.faces == (3, 1, 4, 6, 2)
        assert (link.status.state, link.status.port) == (TrayState.CONNECTED, tray.name)
        assert opened == [gps.name, tray.name]
        assert gps.received() == tray.received() == b""
        open_port(gps.name, 9600).close()  # it was let go

    def test_it_waits_for_a_tray_and_finds_it_again(self, hub, link_to):
        link = link_to(AUTO)
        assert link.status.message == "Looking for the tray: plug it into a USB port."
        for faces in ("31462", "55555"):
            board = hub.plug_in()
            link.listen()
            board.send(faces)
            assert next_line(link).landing
            hub.unplug(board)
            reach(link, TrayState.LOST)


@pytest.mark.parametrize("raised", [True, False])
def test_dtr_and_rts_are_set_before_the_port_opens(monkeypatch, raised):
    at_opening, really_open = [], protocol_loop.Serial.open
    monkeypatch.setattr(
        protocol_loop.Serial,
        "open",
        lambda port: (at_opening.append((port.dtr, port.rts)), really_open(port)),
    )
    with closing(Link("loop://", 9600, ports=list, dtr_rts=raised)) as link:
        reach(link, TrayState.CONNECTED)
    assert at_opening == [(raised, raised)]


def test_a_socket_is_a_port_even_where_a_keepalive_option_is_refused(link_to, monkeypatch):
    monkeypatch.setattr(socket, "TCP_KEEPIDLE", 9999, raising=False)
    with closing(LoopbackSocket()) as cable:
        link = link_to(cable.name)
        cable.send("31462")
        assert next_line(link).landing.faces == (3, 1, 4, 6, 2)
    reach(link, TrayState.LOST)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # pyserial's own, about Thread.setDaemon
def test_an_rfc2217_server_is_a_port(link_to):
    peers, written = [], []

    def answer(listener):
        with listener.accept()[0] as peer, serial.serial_for_url("loop://") as port:
            peers.append(peer)
            manager = serial.rfc2217.PortManager(port, SimpleNamespace(write=peer.sendall))
            while data := peer.recv(1024):
                written.extend(manager.filter(data))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, args=(listener,), daemon=True).start()
        link = link_to(f"rfc2217://127.0.0.1:{listener.getsockname()[1]}")
        peers[0].sendall(b"31462\r\n")
        assert next_line(link).landing.faces == (3, 1, 4, 6, 2)
        peers[0].shutdown(socket.SHUT_RDWR)
        reach(link, TrayState.LOST)
    assert written == []


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "dialout group"),
        (serial.SerialException("could not open port 'COM3': PermissionError(13, ...)"), "Another program"),
        (serial.SerialException("could not open port 'COM3': FileNotFoundError(2, ...)"), "plug the tray in"),
        (ValueError("Failed to set custom baud rate (74880)"), "cannot run at 74880 baud"),
    ],
)
def test_each_refusal_says_what_to_do(monkeypatch, error, advice):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    monkeypatch.setattr("kismet_table.device.ports.sys", SimpleNamespace(platform="linux"))
    with pytest.raises(PortUnavailable, match=advice):
        open_port("port", 74880)


@needs_pseudo_terminals
def test_what_is_no_port_at_all_gets_a_sentence(tmp_path):
    (tmp_path / "notes").write_text("31462\n")
    for name in ("notes", "."):
        with pytest.raises(PortUnavailable, match="does not work as a serial port"):
            open_port(str(tmp_path / name), 9600)
    with pytest.raises(PortUnavailable, match="socket://HOST:PORT"):
        open_port("carrier-pigeon://loft", 9600)

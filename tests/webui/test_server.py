import errno
import json
import tempfile
import threading
import time
from types import SimpleNamespace

import pytest
from flask import Flask, request
from werkzeug.exceptions import HTTPException

from kismet_table.engine.errors import KismetError
from kismet_table.webui import gate, limits, ports
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.answers import http_refusal
from kismet_table.webui.guard import guard
from tests.waiting import PATIENCE
from tests.webui.servers import serving

HELLO = (200, {"hello": True})
HALF_A_REQUEST = b"POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10\r\n\r\nhalf"
LARGE = b"x" * (2 * gate.IN_MEMORY)
PICTURE = {"Content-Type": "image/jpeg"}


@pytest.fixture
def photos_read():
    return threading.Event()


@pytest.fixture
def table(tmp_path, photos_read, caplog):
    app = Flask(__name__)
    app.get("/", endpoint="hello")(lambda: {"hello": True})
    app.get("/export", endpoint="export")(lambda: (LARGE for _ in range(8)))
    app.post("/photo", endpoint="photo")(lambda: {"read": photos_read.wait(PATIENCE)})

    app.post("/began", endpoint="began")(lambda: {"began": gate.request_began()})

    @app.post("/echo")
    def echo():
        return {"bytes": len(request.get_data()), "scheme": request.scheme, "peer": request.remote_addr}

    key = SimpleNamespace(opens=lambda offered: offered == "right")
    app.register_error_handler(HTTPException, http_refusal)
    guard(app, key, Addresses("127.0.0.1", 0))
    with serving(app, key, tmp_path) as table:
        yield table
        photos_read.set()
    assert [record.message for record in caplog.get_records("call")] == []


def test_a_taken_default_port_gives_way_but_a_named_one_is_an_error():
    with ports.listen("127.0.0.1", 0) as taken:
        number = taken.getsockname()[1]
        with ports.listen("127.0.0.1", None, default=number) as listener:
            assert number < listener.getsockname()[1] < number + ports.PORTS_TO_TRY
        with pytest.raises(KismetError, match=f"Port {number} is already in use.*--secure-port"):
            ports.listening("127.0.0.1", 0, number).__enter__()


def test_an_address_of_some_other_computer_is_an_error():
    with pytest.raises(KismetError, match="an address of this computer"):
        ports.listen("192.0.2.1", 0)  # reserved for documentation


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_both_ports_serve_the_app_and_no_header_changes_the_peer(table, scheme):
    forged = {"X-Forwarded-For": "192.168.1.9", "X-Forwarded-Proto": "ftp", **PICTURE}
    answer = table.ask("/echo", iter([LARGE, b"in chunks"]), secure=scheme == "https", **forged)
    assert answer == (200, {"bytes": len(LARGE) + 9, "scheme": scheme, "peer": "127.0.0.1"})


@pytest.mark.parametrize(
    ("path", "headers", "length", "status"),
    [
        ("/api/restore", {"Host": "table.test"}, 1, 401),
        ("/api/restore", {"Host": "table.test", "Authorization": "Bearer wrong"}, 39_000_000, 401),
        ("/api/restore", {"Host": "table.test", "Transfer-Encoding": "chunked"}, None, 401),
        ("/join", {"Host": "table.test"}, limits.FORM_BYTES + 1, 413),
        ("/echo", {}, limits.PICTURE_BYTES + 1, 413),
        ("/echo", {"Content-Type": "application/json"}, limits.JSON_BYTES + 1, 413),
        ("/api/camera/frames", {}, limits.FRAME_BYTES + 1, 413),
    ],
)
def test_a_body_with_no_key_or_over_its_limit_is_refused_before_it_is_sent(
    table, path, headers, length, status
):
    declared = {"Content-Length": str(length)} if length else {}
    refusal = table.ask(path, b"" if length else b"1\r\nx\r\n", **PICTURE | headers | declared)
    assert (refusal[0], list(refusal[1])) == (status, ["error"])


@pytest.mark.parametrize(
    "key", [{"Authorization": "Bearer right"}, {"Cookie": "a=b; kismet_table_key=right"}]
)
def test_a_body_with_the_key_is_taken_in(table, key):
    assert table.ask("/echo", LARGE, Host="table.test", **PICTURE, **key)[1]["bytes"] == len(LARGE)


def test_a_body_of_unknown_length_is_refused_once_it_is_too_long(table, monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", len(LARGE))
    assert table.ask("/echo", iter([LARGE] * 3), **PICTURE)[0] == 413


def test_a_route_learns_when_its_request_began_to_arrive(table):
    link = table.link()
    link.request("POST", "/began", b"", {"Content-Length": "4"})
    table.ask()
    meanwhile = time.monotonic()
    link.send(b"late")
    assert json.load(link.getresponse())["began"] <= meanwhile


def test_headers_that_never_end_are_refused(table):
    assert table.stall(b"GET /" + b"x" * limits.HEADER_BYTES).recv(12) == b"HTTP/1.1 400"


def test_a_certificate_that_cannot_be_saved_fails_only_the_secure_port(table, tmp_path, caplog):
    (tmp_path / "certificate.pem").mkdir()
    with pytest.raises(OSError):  # noqa: PT011
        table.ask(secure=True)
    assert (table.ask(), "cannot be saved" in caplog.text) == (HELLO, True)
    caplog.clear()


@pytest.mark.parametrize(("path", "body"), [("/echo", 8 * LARGE), ("/export", None)], ids=["in", "out"])
def test_with_no_room_in_the_temporary_folder_there_is_a_sentence(table, monkeypatch, path, body):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    link = table.link()
    link.request("GET", "/export")
    assert len(link.getresponse().read()) == 8 * len(LARGE)  # as a backup from a full disk must be
    monkeypatch.setattr(gate, "ANSWERS_IN_MEMORY", 0)
    assert table.ask(path, body, **PICTURE) == (507, {"error": gate.NO_ROOM})
    assert table.ask("/echo", b"a move")[0] == 200


def test_answers_beyond_what_memory_may_hold_arrive_whole(table, monkeypatch):
    monkeypatch.setattr(gate, "ANSWERS_IN_MEMORY", 0)
    link = table.link()
    link.request("GET", "/export")
    assert link.getresponse().read() == 8 * LARGE


def test_stalled_handshakes_uploads_and_downloads_keep_nobody_waiting(table):
    for _ in range(gate.THREADS + 1):
        table.stall(secure=True)
        table.stall(HALF_A_REQUEST)
        table.stall(b"GET /export HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert table.ask() == table.ask(secure=True) == HELLO


def test_photos_that_wait_their_turn_keep_no_move_waiting(table, photos_read):
    links = [table.link() for _ in range(gate.THREADS + 1)]
    for link in links:
        link.request("POST", "/photo", LARGE, PICTURE)
    assert table.ask() == HELLO
    photos_read.set()
    assert all(json.load(link.getresponse())["read"] for link in links)


@pytest.mark.parametrize("secure", [False, True])
def test_stalled_connections_give_way_to_a_new_one(table, monkeypatch, secure):
    monkeypatch.setattr(limits, "CONNECTIONS", 8)
    stalled = [table.stall(b"" if secure or n % 2 else HALF_A_REQUEST, secure) for n in range(16)]
    assert table.ask(secure=secure) == HELLO
    assert all(map(is_closed, stalled[:8]))


def test_a_stalled_upload_is_given_up_but_not_a_request_that_waits_for_us(table, monkeypatch, photos_read):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.3)
    waiting = table.link()
    waiting.request("POST", "/photo", b"small")
    assert table.stall(HALF_A_REQUEST).recv(12) == b"HTTP/1.1 408"
    photos_read.set()
    assert waiting.getresponse().status == 200


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True

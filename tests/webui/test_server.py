import errno
import json
import tempfile
import threading

import pytest
from flask import Flask, request

from kismet_table.engine.errors import KismetError
from kismet_table.webui import gateway, ports, server
from kismet_table.webui.limits import HEADER_BYTES, PICTURE_BYTES
from tests.waiting import PATIENCE
from tests.webui.servers import serving

HELLO = (200, {"hello": True})
HALF_A_REQUEST = b"POST /echo HTTP/1.1\r\nHost: table\r\nContent-Length: 10\r\n\r\nhalf"
LARGE = b"x" * (2 * gateway.IN_MEMORY)


@pytest.fixture
def photos_read():
    return threading.Event()


@pytest.fixture
def table(tmp_path, photos_read, caplog):
    app = Flask(__name__)
    app.get("/", endpoint="hello")(lambda: {"hello": True})
    app.get("/export", endpoint="export")(lambda: (LARGE for _ in range(8)))
    app.post("/photo", endpoint="photo")(lambda: {"read": photos_read.wait(PATIENCE)})

    @app.post("/echo")
    def echo():
        return {"bytes": len(request.get_data()), "scheme": request.scheme, "peer": request.remote_addr}

    with serving(app, tmp_path) as table:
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
    forged = {"X-Forwarded-For": "192.168.1.9", "X-Forwarded-Proto": "ftp"}
    answer = table.ask("/echo", iter([LARGE, b"in chunks"]), secure=scheme == "https", **forged)
    assert answer == (200, {"bytes": len(LARGE) + 9, "scheme": scheme, "peer": "127.0.0.1"})


def test_a_huge_body_is_refused_before_any_of_it_is_sent(table):
    refusal = table.ask(**{"Content-Length": str(PICTURE_BYTES + 1)})
    assert refusal == (413, {"error": "That is too much to send: the limit is 40 MB."})


def test_a_body_of_unknown_length_is_refused_once_it_is_too_long(table, monkeypatch):
    monkeypatch.setattr(gateway, "PICTURE_BYTES", len(LARGE))
    assert table.ask("/echo", iter([LARGE] * 3))[0] == 413


def test_a_malformed_request_gets_json_too(table):
    assert table.ask(**{"Content-Length": "many"}) == (400, {"error": "The request is not valid HTTP."})


def test_long_headers_are_refused_whether_or_not_they_end(table):
    assert table.ask(Cookie="x" * HEADER_BYTES)[0] == 431
    assert table.stall(b"GET /" + b"x" * HEADER_BYTES).recv(12) == b"HTTP/1.1 431"


@pytest.mark.parametrize(("path", "body"), [("/echo", 8 * LARGE), ("/export", None)], ids=["in", "out"])
def test_with_no_room_in_the_temporary_folder_there_is_a_sentence(table, monkeypatch, path, body):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    assert table.ask(path, body) == (507, {"error": gateway.NO_ROOM})
    assert table.ask("/echo", b"a move")[0] == 200


def test_stalled_handshakes_uploads_and_downloads_keep_nobody_waiting(table):
    for _ in range(gateway.THREADS + 1):
        table.stall(secure=True)
        table.stall(HALF_A_REQUEST)
        table.stall(b"GET /export HTTP/1.1\r\nHost: table\r\n\r\n")
    assert table.ask() == table.ask(secure=True) == HELLO


def test_photos_that_wait_their_turn_keep_no_move_waiting(table, photos_read):
    links = [table.link() for _ in range(gateway.THREADS + 1)]
    for link in links:
        link.request("POST", "/photo", LARGE)
    assert table.ask() == HELLO
    photos_read.set()
    assert all(json.load(link.getresponse())["read"] for link in links)


@pytest.mark.parametrize("secure", [False, True])
@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_DEVICE"])
def test_stalled_connections_give_way_to_a_new_one(table, monkeypatch, limit, secure):
    monkeypatch.setattr(server, limit, 8)
    stalled = [table.stall(b"" if secure else HALF_A_REQUEST, secure) for _ in range(16)]
    assert table.ask(secure=secure) == HELLO
    assert is_closed(stalled[0])


def test_a_silent_connection_is_closed_but_not_one_that_waits_for_us(table, monkeypatch, photos_read):
    waiting = table.link()
    waiting.request("POST", "/photo", b"small")
    table.ask()
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.3)
    assert all(map(is_closed, [table.stall(), table.stall(HALF_A_REQUEST), table.stall(secure=True)]))
    photos_read.set()
    assert waiting.getresponse().status == 200


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True

import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest
from flask import Flask

from kismet_table.engine.errors import KismetError
from kismet_table.scorekeeper.supervisor import Supervisor
from kismet_table.webui import server
from kismet_table.webui.limits import PICTURE_BYTES


@pytest.fixture
def port():
    app = Flask(__name__)
    app.get("/")(lambda: {"hello": True})
    supervisor = Supervisor(print)
    with server.listen("127.0.0.1", 0) as listener, closing(server.Server(app, listener)) as running:
        supervisor.start("web server", running.run)
        yield listener.getsockname()[1]
        supervisor.stop(patience=60)


def ask(port, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", "/", headers=headers)
        answer = connection.getresponse()
        return answer.status, json.load(answer)


def test_a_taken_default_port_gives_way_but_a_named_one_is_an_error(monkeypatch):
    with server.listen("127.0.0.1", 0) as taken:
        number = taken.getsockname()[1]
        monkeypatch.setattr(server, "DEFAULT_PORT", number)
        with server.listen("127.0.0.1", None) as listener:
            assert number < listener.getsockname()[1] < number + server.PORTS_TO_TRY
        with pytest.raises(KismetError, match=f"Port {number} is already in use"):
            server.listen("127.0.0.1", number)


def test_an_address_of_some_other_computer_is_an_error():
    with pytest.raises(KismetError, match="an address of this computer"):
        server.listen("192.0.2.1", 0)  # reserved for documentation


def test_a_huge_body_is_refused_before_any_of_it_is_sent(port):
    refusal = ask(port, **{"Content-Length": str(PICTURE_BYTES + 1)})
    assert refusal == (413, {"error": "That is too much to send: the limit is 40 MB."})


def test_a_malformed_request_gets_json_too(port):
    status, answer = ask(port, **{"Content-Length": "many"})
    assert (status, answer) == (400, {"error": "Bad Request: Content-Length is invalid."})


@pytest.mark.parametrize("limit", ["CONNECTIONS", "CONNECTIONS_PER_DEVICE"])
def test_stalled_connections_give_way_to_a_new_one(port, monkeypatch, limit):
    monkeypatch.setattr(server, limit, 2 * server.THREADS)
    with ExitStack() as opened:
        stalled = []
        for _ in range(4 * server.THREADS):
            stalled.append(opened.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60)))
            stalled[-1].sendall(b"POST / HTTP/1.1\r\nContent-Length: 10\r\n\r\nhalf")
        assert ask(port) == (200, {"hello": True})
        assert stalled[0].recv(1) == b""

import json
import re
import subprocess
import sys

import pytest

from benchmarks.serving import ROOT
from kismet_table.webui import event_routes
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import create_app
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import guard
from tests.waiting import eventually
from tests.webui.clients import Device
from tests.webui.servers import serving


@pytest.fixture
def family(tmp_path):
    return Device(tmp_path)


@pytest.fixture
def key(family):
    return FamilyKey(family.table.settings)


@pytest.fixture
def server(family, key, tmp_path):
    app = create_app(family.table, event_routes.event_routes(family.table, key))
    guard(app, key, Addresses("127.0.0.1", 0))
    with serving(app, key, tmp_path) as server:
        yield server


def listen(server):
    link = server.link()
    link.request("GET", "/api/events")
    return link, link.getresponse()


def events_of(stream):
    for line in stream:
        if line.startswith(b"event: "):
            yield line[7:].strip().decode(), json.loads(stream.readline().removeprefix(b"data: "))


def test_a_turn_is_heard_in_order(server, family):
    _, stream = listen(server)
    assert stream.getheader("Content-Type").startswith("text/event-stream")
    family.start("Ann", "Bo\u2019s gran")
    family.turn("55522", "fives")
    events = events_of(stream)
    names, data = zip(*(next(events) for _ in range(4)), strict=True)
    assert names == ("turn", "roll", "score", "turn")
    assert (data[2]["points"], data[3]["name"]) == (15, "Bo\u2019s gran")


def test_the_manuals_example_flashes_on_a_kismet(server, family, key):
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/reference/events.md").read_text("utf-8"), re.DOTALL
    )[1]
    command = [sys.executable, "-c", example, f"http://127.0.0.1:{server.plain}", key.secret]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as lamp:
        try:
            assert lamp.stdout.readline() == "Listening.\n"
            family.start("Ann", "Bo")
            family.turn("55522", "fives")
            family.roll("66666")
            assert lamp.stdout.readline() == "Flash the lamp for Bo!\n"
        finally:
            lamp.kill()


def test_streams_are_bounded_hold_no_thread_and_make_room_when_they_leave(server):
    links = [listen(server) for _ in range(event_routes.MOST_STREAMS)]
    assert {stream.status for _, stream in links} == {200}
    assert (server.ask("/api/events")[0], server.ask("/api/table")[0]) == (429, 200)
    links[0][0].close()
    assert eventually(lambda: listen(server)[1].status == 200)


def test_a_reset_of_the_key_ends_a_stream_before_it_hears_more(server, family, key):
    _, stream = listen(server)
    key.reset()
    family.start("Ann")
    assert list(events_of(stream)) == []


def test_a_stream_that_falls_behind_is_ended(server, family, monkeypatch):
    _, stream = listen(server)
    monkeypatch.setattr(event_routes, "MOST_UNREAD", 0)
    assert family.start("Ann").status_code == 201
    assert list(events_of(stream)) == []

"""A request that is refused gets one sentence and changes nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kismet_table.webui.game_routes import MOVES
from kismet_table.webui.limits import JSON_BYTES
from tests.webui.clients import Device


@pytest.fixture(scope="module")
def device(tmp_path_factory):
    device = Device(tmp_path_factory.mktemp("table"))
    device.start("Ann", "Bo")
    device.turn("55512", "fives")
    device.roll("12346")
    return device


def refused(device, request):
    before = device.state
    answer = request()
    assert answer.json["error"].endswith((".", "?"))
    assert device.state == before
    return answer.status_code


@pytest.mark.parametrize("path", ["/api/moves", "/api/games", "/api/hold", "/api/hints"])
@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"null", b"{}", b"\xff", b"[" * 50_000, b"9" * 5000],
    ids=lambda body: repr(body[:4]),
)
def test_a_body_that_is_no_request(device, path, body):
    assert refused(device, lambda: device.post(path, data=body)) == 400


def test_a_body_over_the_limit_whatever_it_claims_to_be(device):
    body = b" " * JSON_BYTES + b'{"players": ["Ann"]}'
    assert refused(device, lambda: device.post("/api/games", data=body, content_type="image/png")) == 413


@pytest.mark.parametrize(
    ("move", "status"),
    [
        ({"type": "cheat"}, 400),
        ({"type": 3}, 400),
        ({"type": "undo", "version": True}, 400),
        ({"type": "undo", "version": 10**30}, 409),
        *[({"type": "roll", "faces": each}, 400) for each in ([1] * 4, [0] * 5, [True] * 5, [1.0] * 5, None)],
        ({"type": "score", "box": "nope"}, 400),
        ({"type": "score", "box": "\ud800"}, 400),
        ({"type": "correct", "die": -1, "face": 1}, 400),
        ({"type": "correct", "die": 0, "face": 7}, 400),
        ({"type": "count", "roll": 4}, 400),
        ({"type": "edit", "player": 1, "box": "fives", "points": 16}, 400),
        ({"type": "rename", "player": 1, "name": " "}, 400),
        ({"type": "leave", "player": 9}, 400),
        ({"type": "discard", "id": 1}, 400),
        ({"type": "undo", "version": 0}, 409),
        ({"type": "score", "box": "small_straight"}, 409),
        ({"type": "correct", "die": 0, "face": 1}, 409),
        ({"type": "edit", "player": 2, "box": "fives", "points": 5}, 409),
        ({"type": "edit", "player": 1, "box": "fives", "points": 15}, 409),
        ({"type": "answer", "question": 1, "faces": [1] * 5}, 409),
        ({"type": "dismiss", "question": 1}, 409),
        ({"type": "discard", "throw": 1}, 409),
        ({"type": "pass_on"}, 409),
    ],
)
def test_a_move(device, move, status):
    assert refused(device, lambda: device.move(**move)) == status


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"version": 1, "type": "cheat"}, '"type" must be one of roll, throw, score'),
        ({"version": 1}, "missing required field `type`"),
        ({"type": "undo"}, "missing required field `version`"),
        ({"version": 1, "type": "score"}, "missing required field `box`"),
        ({"version": 1, "type": "write", "box": "aces", "points": 1, "alike": True}, "unknown field `alike`"),
        ({"version": 1, "type": "roll", "faces": [1, 2, "3", 4, 5]}, "`$.faces[2]`"),
    ],
)
def test_a_misshapen_move_is_told_which_field_is_wrong(device, move, words):
    assert words in device.post("/api/moves", json=move).json["error"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        *[({"players": each}, 400) for each in ([], ["Ann"] * 9, "Ann", [1], [""], ["x" * 41])],
        *[({"players": [name]}, 400) for name in ("A\nB", "A\0", "\ud800", "\u200b", "\u3164", "\ufe0f")],
        ({"rules": ["nope"]}, 400),
        ({"rules": "joker"}, 400),
        ({"rule": ["joker"]}, 400),
        ({"hints": ["sometimes"]}, 400),
        ({"hints": ["off", "off"]}, 400),
        ({"virtual": "yes"}, 400),
        ({"version": 0}, 409),
    ],
)
def test_a_new_game(device, fields, status):
    assert refused(device, lambda: device.post("/api/games", json={"players": ["Ann"], **fields})) == status


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/games/9", 404),
        (f"/api/games/{10**30}", 404),
        ("/api/games/9/review", 404),
        ("/api/games/1/review", 409),
        ("/api/games?before=x", 400),
        (f"/api/games?before={10**30}", 400),
        ("/api/odds?rules=nope", 400),
        ("/api/nothing", 404),
        ("/api/moves", 405),
    ],
)
def test_a_lookup(device, path, status):
    assert refused(device, lambda: device.get(path)) == status


def test_no_fields_make_the_server_fail(tmp_path):
    device = Device(tmp_path)
    device.start("Ann", "Bo")
    odd = st.sampled_from(["aces", "", "\ud800", 10**30, -(10**30)])
    plain = st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | odd
    keys = ("faces", "box", "die", "face", "roll", "question", "throw", "player", "points", "name", "to")
    fields = st.fixed_dictionaries(dict.fromkeys(keys, plain | st.lists(plain, max_size=5)))

    @settings(max_examples=100)
    @given(st.sampled_from(list(MOVES)), fields)
    def send(kind, body):
        assert device.move(kind, **body).status_code in (200, 400, 409)
        if only := {"discard": "throw", "pass_on": "question"}.get(kind):  # these refuse any other field
            assert device.move(kind, **{only: body[only]}).status_code in (200, 400, 409)

    send()


def test_a_fault_of_the_tables_own_gets_a_sentence_too(tmp_path, monkeypatch):
    device = Device(tmp_path)
    monkeypatch.setattr(device.table, "start", lambda *_, **__: 1 / 0)
    answer = device.start("Ann")
    assert (answer.status_code, "fault of its own" in answer.json["error"]) == (500, True)

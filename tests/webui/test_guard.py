import io
from contextlib import closing

import pytest
from flask import Blueprint, request
from PIL import Image

from kismet_table.scorekeeper.errors import NotSaved
from kismet_table.webui import joining, limits
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.app import create_app
from kismet_table.webui.family_key import FamilyKey
from kismet_table.webui.guard import guard
from tests.scorekeeper.tables import open_table

ADDRESS = "http://192.168.1.5:8642"


class Device:
    """One browser, with its own cookies, at its own address."""

    def __init__(self, app, address="192.168.1.9", base_url=ADDRESS):
        self._client = app.test_client()
        self._client.environ_base["REMOTE_ADDR"] = address
        self._base_url = base_url

    def ask(self, path, method="GET", **options):
        with self._client.open(path, method=method, base_url=self._base_url, **options) as answer:
            answer.get_data()
            return answer

    def status(self, path="/api/table", method="GET", **options):
        return self.ask(path, method, **options).status_code

    def type_code(self, code, path="/join", **headers):
        return self.ask(path, "POST", data={"code": code}, headers={"Origin": self._base_url, **headers})


@pytest.fixture
def table(tmp_path):
    return open_table(tmp_path)


@pytest.fixture
def key(table):
    return FamilyKey(table.settings)


@pytest.fixture
def addresses():
    return Addresses("192.168.1.5", 8642, 8643)


@pytest.fixture
def app(table, key, addresses):
    upload = Blueprint("upload", __name__)
    upload.post("/api/upload")(lambda: {"bytes": len(request.get_data())})
    app = create_app(table, upload)
    guard(app, key, addresses)
    return app


@pytest.fixture
def laptop(app):
    return Device(app, "127.0.0.1", "http://127.0.0.1:8642")


@pytest.fixture
def stranger(app):
    return Device(app)


@pytest.fixture
def tablet(app, key):
    tablet = Device(app, "192.168.1.20")
    tablet.ask(key.link(""))
    return tablet


def test_without_the_key_no_route_answers_but_the_icon(app, stranger, key):
    asked = 0
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/icon-"):
            continue
        path = rule.build(dict.fromkeys(rule.arguments, 1), append_unknown=False)[1]
        for method in rule.methods - {"OPTIONS"}:
            answer = stranger.ask(path, method)
            assert answer.status_code == 401, (method, path)
            assert key.secret not in answer.text
            asked += 1
    assert asked > 10
    assert "not joined" in stranger.ask("/api/table").json["error"]
    assert 'name="code"' in stranger.ask("/").text


def test_the_qr_codes_link_joins_and_leaves_no_key_in_the_address_bar(stranger, laptop):
    invitation = laptop.ask("/api/invitation").json
    assert invitation["qr"].startswith("data:image/svg+xml")
    answer = stranger.ask(invitation["url"].removeprefix(ADDRESS))
    assert (answer.status_code, answer.location) == (303, "/")
    assert all(part in answer.headers["Set-Cookie"] for part in ("HttpOnly", "SameSite=Lax", "Max-Age"))
    assert stranger.status() == 200


def test_a_television_joins_by_the_link_or_the_code_and_stays_on_its_own_page(app, stranger, key):
    assert 'action="/join?to=/tv"' in stranger.ask("/tv").text
    assert stranger.type_code(key.code, "/join?to=/tv").location == "/tv"
    linked = Device(app)
    assert (linked.ask(key.link("", "/tv")).location, linked.status()) == ("/tv", 200)


@pytest.mark.parametrize("wrong", ["", "nope", "é"])
def test_a_wrong_key_does_not_join(stranger, wrong):
    assert "out of date" in stranger.ask("/", query_string={"key": wrong}).text
    assert stranger.status() == 401


def test_the_code_joins_however_it_is_spaced(app, key):
    for typed in (key.code, key.code.replace(" ", ""), f" {key.code.replace(' ', '-')} ") * 3:
        device = Device(app)  # right codes use up no tries
        assert device.type_code(typed).status_code == 303
        assert device.status() == 200


def test_after_a_few_wrong_codes_even_the_right_one_waits(app, stranger, key):
    assert {stranger.type_code("0").status_code for _ in range(joining.TRIES_PER_DEVICE)} == {401}
    refusal = stranger.type_code(key.code)
    assert (refusal.status_code, stranger.status()) == (429, 401)
    assert "Try again in a minute" in refusal.text
    assert Device(app, "192.168.1.10").type_code(key.code).status_code == 303


def test_many_addresses_get_no_more_tries_but_scanning_still_works(app, key):
    for number in range(joining.TRIES_IN_ALL):
        assert Device(app, f"192.168.1.{100 + number}").type_code("0").status_code == 401
    late = Device(app)
    assert late.type_code(key.code).status_code == 429
    late.ask(key.link(""))
    assert late.status() == 200


def test_a_browser_is_sent_back_to_the_form_so_that_back_posts_nothing(stranger, key):
    refusal = stranger.type_code("0", "/join?to=/camera", Accept="text/html")
    assert refusal.status_code == 303
    form = stranger.ask(refusal.location).text
    assert "not the code" in form
    assert 'action="/join?to=/camera"' in form
    assert stranger.type_code(key.code, "/join?to=/camera").location == "/camera"


@pytest.mark.parametrize("path", ["/join", "/join?wait=0", "/join?to=//other.example"])
def test_the_form_sends_a_joined_device_to_the_table(tablet, path):
    assert tablet.ask(path).location == "/"


def test_a_script_may_bear_the_key(stranger, key):
    offers = [f"Bearer {key.secret}", f"bearer {key.secret}", "Bearer wrong", "Bearer", f"Basic {key.secret}"]
    assert [stranger.status(headers={"Authorization": each}) for each in offers] == [200, 200, 401, 401, 401]


def test_the_home_screens_icons_load_and_its_link_joins(app, tablet, stranger):
    manifest = tablet.ask("/manifest.webmanifest").json
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(stranger.ask(icon["src"]).data))
        assert "{}x{}".format(*picture.size) == icon["sizes"]
    stranger.ask(manifest["start_url"])
    assert stranger.status() == 200


def test_the_firewall_is_suspected_until_a_device_gets_through(laptop, stranger):
    assert "No device has reached" in laptop.ask("/api/invitation").json["firewall"]
    stranger.ask("/")
    assert laptop.ask("/api/invitation").json["firewall"] is None


def test_one_key_and_the_tables_own_origin_serve_on_the_secure_port(app, key):
    phone = Device(app, base_url="https://192.168.1.5:8643")
    phone.ask(key.link(""), headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    origin = {"Origin": "https://192.168.1.5:8643"}
    assert phone.status("/api/games", "POST", json={"players": ["Ann"]}, headers=origin) == 201


def test_the_key_outlives_a_restart(tmp_path):
    keys = []
    for _ in range(2):
        with closing(open_table(tmp_path).store) as store:
            keys.append(FamilyKey(store.settings))
    assert (keys[0].secret, keys[0].code) == (keys[1].secret, keys[1].code)


def test_only_the_laptop_resets_the_key_and_that_turns_every_device_out(laptop, tablet, key):
    old_code = key.code
    assert tablet.status("/api/invitation", "DELETE") == 403
    assert tablet.status() == 200
    assert laptop.ask("/api/invitation", "DELETE").json["code"] == key.code != old_code
    assert (tablet.status(), laptop.status()) == (401, 200)


def test_a_reset_that_cannot_be_saved_does_not_happen(laptop, tablet, table, monkeypatch):
    def full_disk(*_):
        raise NotSaved("The disk is full.")

    monkeypatch.setattr(table.settings, "set", full_disk)
    assert (laptop.status("/api/invitation", "DELETE"), tablet.status()) == (507, 200)


@pytest.mark.parametrize(
    ("peer", "host", "status"),
    [
        ("127.0.0.1", "127.0.0.1:8642", 200),
        ("127.0.0.1", "LocalHost:8642", 200),
        ("::1", "[::1]:8642", 200),
        ("::ffff:127.0.0.1", "127.0.0.1", 200),
        ("127.0.0.1", "other.example", 401),
        ("127.0.0.1", "127.0.0.1.other.example", 401),
        ("127.0.0.1", "localhost.other.example", 401),
        ("127.0.0.1", "192.168.1.5:8642", 401),
        ("127.0.0.1", "[", 401),
        ("192.168.1.9", "127.0.0.1:8642", 401),
    ],
)
def test_the_laptop_is_a_loopback_peer_under_a_loopback_host(app, peer, host, status):
    assert Device(app, peer).status(headers={"Host": host, "X-Forwarded-For": "127.0.0.1"}) == status


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:3000", f"{ADDRESS}0"])
def test_another_sites_page_is_refused_with_or_without_the_key(laptop, tablet, stranger, table, origin):
    for device in (laptop, tablet, stranger):
        assert (
            device.status("/api/games", "POST", json={"players": ["Ann"]}, headers={"Origin": origin}) == 403
        )
    assert table.state()["game"] is None
    assert tablet.status("/api/games", "POST", json={"players": ["Ann"]}, headers={"Origin": ADDRESS}) == 201


def test_another_site_may_link_to_the_page_but_embed_nothing(laptop):
    assert laptop.status(headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}) == 403
    assert laptop.status("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}) == 200


def test_every_answer_has_a_content_security_policy(laptop, stranger):
    for answer in (laptop.ask("/"), laptop.ask("/missing"), stranger.ask("/"), stranger.ask("/api/table")):
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


def test_only_a_joined_devices_picture_may_be_large(tablet, stranger):
    large = b"x" * (limits.JSON_BYTES + 1)
    refusal = tablet.ask("/api/upload", "POST", data=large, content_type="application/json")
    assert (refusal.status_code, refusal.json) == (
        413,
        {"error": "That is too much to send: the limit is 64 KB."},
    )
    assert tablet.ask("/api/upload", "POST", data=large, content_type="image/jpeg").json == {
        "bytes": len(large)
    }
    assert stranger.status("/join", "POST", data=large, content_type="image/jpeg") == 413


def test_a_device_that_asks_too_often_is_slowed_and_no_other_is(table, key, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_AT_ONCE", 3)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 0.001)
    app = create_app(table)
    guard(app, key, Addresses("127.0.0.1", 8642))
    greedy = Device(app)
    assert [greedy.status() for _ in range(4)] == [401, 401, 401, 429]
    assert Device(app, "192.168.1.10").status() == 401
    assert {Device(app, "127.0.0.1", "http://localhost").status() for _ in range(5)} == {200}

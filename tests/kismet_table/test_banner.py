import re

import cv2
import numpy as np
import pytest

from kismet_table.startup import banner
from kismet_table.startup.banner import Banner
from kismet_table.webui.addresses import Addresses
from kismet_table.webui.family_key import FamilyKey
from tests.scorekeeper.tables import open_table

ADDRESSES = ("192.168.1.5", 8642, 8643)


@pytest.fixture
def key(tmp_path):
    table = open_table(tmp_path)
    table.settings.set("access", {"key": "bV0_c2VjcmV0LWtleS0xMg", "code": "48291375"})
    return FamilyKey(table.settings)


def scanned(printed):
    for drawing in re.findall(r"(?:^[█▀▄ ]+\n)+", printed, re.MULTILINE):
        lit = [[mark in half for mark in row] for row in drawing.splitlines() for half in ("█▀", "█▄")]
        picture = np.kron(np.array(lit, np.uint8) * 255, np.ones((8, 8), np.uint8))
        yield cv2.QRCodeDetector().detectAndDecode(picture)[0]


def test_the_printed_qr_codes_scan_as_their_links(key, capsys):
    Banner(Addresses(*ADDRESSES), key, for_phone=True).show()
    printed = capsys.readouterr().out
    assert list(scanned(printed)) == [key.link("http://192.168.1.5:8642", path) for path in ("/", "/camera")]
    assert "4829 1375" in printed


def test_a_reset_prints_the_new_code(key, capsys):
    key.on_reset = Banner(Addresses(*ADDRESSES), key).show_new_key
    key.reset()
    printed = capsys.readouterr().out
    assert "earlier codes no longer work" in printed
    assert key.code in printed


@pytest.mark.parametrize("visited", [True, False])
def test_the_firewall_is_mentioned_only_if_nobody_came(key, capsys, monkeypatch, visited):
    monkeypatch.setattr(banner, "HINT_AFTER", 0)
    list(Banner(Addresses(*ADDRESSES, visited=visited), key).hint_if_nobody_comes())
    assert ("firewall" in capsys.readouterr().out.lower()) != visited

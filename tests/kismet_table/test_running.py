"""A real table, as a second start, the doctor and the page's Stop find it."""

import webbrowser

import pytest

from benchmarks.serving import PATIENCE, served
from kismet_table.cli import main
from kismet_table.startup import running
from kismet_table.startup.running import only_copy


def test_a_second_click_shows_the_page_and_only_that_computer_stops_it(home, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with served(home, "--secure-port", "none") as table:
        address, key, code = (
            f"http://127.0.0.1:{table.port}",
            table.key,
            table.call("/api/invitation")[1]["code"],
        )
        for arguments in (["icon", "start", str(home), "--host", "127.0.0.1"], ["doctor"]):
            with pytest.raises(SystemExit, match=r"^0$"):
                main(arguments)
        assert opened == [address]
        checkup = capsys.readouterr().out
        assert f"The table is running at {address}" in checkup
        assert not any(secret in checkup for secret in (key, code))

        assert table.call("/api/stop", {}, Host="table.test", Authorization=f"Bearer {key}")[0] == 403
        assert table.call("/api/stop", {}, Origin="http://other.example")[0] == 403
        assert running.address() == address
        assert table.call("/api/stop", {})[0] == 204
        assert table.process.wait(PATIENCE) == 0
    assert running.address() is None


def test_an_address_that_a_crash_left_behind_is_no_table(home):
    with running.found_at("http://127.0.0.1:8642"):
        assert running.address() is None
        with only_copy(home):
            assert running.address() == "http://127.0.0.1:8642"


def test_only_loopback_is_asked(monkeypatch):
    monkeypatch.setattr("http.client.HTTPConnection", None)
    assert running.ask("http://192.168.1.5:8642", "/api/table") is None

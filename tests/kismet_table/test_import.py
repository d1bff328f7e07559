import io

import pytest

from tests.kismet_table.test_cli import refusal, run


@pytest.fixture
def sheet(tmp_path):
    file = tmp_path / "old games.csv"
    file.write_bytes("Date;Ann;Jörg\r\n03.04.2019;312;287\r\n".encode("cp1252"))
    return str(file)


def test_a_sheet_is_shown_and_added_once(capsys, sheet):
    assert "--dates dmy" in refusal(capsys, "import", sheet)
    shown = run(capsys, "import", sheet, "--dates", "dmy", "--dry-run")[1]
    assert "New: 1 game, from 2019-04-03 to 2019-04-03." in shown
    assert "Jörg: 1 game (a new name)" in shown
    assert run(capsys, "import", sheet, "--dates", "dmy")[:2] == (0, f"{shown}Added 1 game.\n")
    assert run(capsys, "import", sheet, "--dates", "dmy")[1].startswith("New: 0 games. Here already: 1 game.")


def test_at_a_terminal_nothing_is_added_without_a_yes(capsys, monkeypatch, sheet):
    typed = io.StringIO("n\ny\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert ["Added" in run(capsys, "import", sheet, "--dates", "dmy")[1] for _ in range(2)] == [False, True]

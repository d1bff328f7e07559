"""Where the games are kept under the Microsoft Store's Python, which is only pretended."""

from types import SimpleNamespace

import pytest

from kismet_table import home as module
from kismet_table.startup.running import only_copy

STORE = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"


@pytest.fixture
def windows(tmp_path, monkeypatch):
    python = SimpleNamespace(platform="win32", base_prefix=STORE)
    monkeypatch.setattr(module, "sys", python)
    monkeypatch.setattr(module.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(module.platformdirs, "user_data_path", lambda name, **_: tmp_path / "AppData" / name)
    monkeypatch.delenv(module.HOME_VARIABLE)
    return python


def test_new_games_stay_out_of_app_data_only_under_the_stores_python(windows, tmp_path):
    assert module.home() == tmp_path / "Kismet Table saved games"
    windows.base_prefix = r"C:\Python312"
    assert module.home() == tmp_path / "AppData" / "kismet-table"


def test_games_are_moved_once_no_table_runs_on_them_and_are_found_there_from_then_on(
    windows, tmp_path, monkeypatch
):
    old = tmp_path / "AppData" / "kismet-table"
    (old / "copies").mkdir(parents=True)
    (old / "copies" / "games.zip").write_text("games")
    with only_copy(old):
        assert module.home() == old
    assert ((module.home() / "copies" / "games.zip").read_text(), old.exists()) == ("games", False)
    windows.base_prefix = r"C:\Python312"
    monkeypatch.setenv(module.HOME_VARIABLE, str(old))  # as an old icon does
    assert module.home() == tmp_path / "Kismet Table saved games"


def test_a_second_start_leaves_alone_the_copy_that_the_first_is_making(windows, tmp_path):
    old, draft = tmp_path / "AppData" / "kismet-table", tmp_path / f"{module.OUTSIDE_APP_DATA}.part"
    draft.mkdir()
    with only_copy(old):
        assert (module.home(), draft.exists()) == (old, True)

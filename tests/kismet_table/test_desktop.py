import contextlib
from types import SimpleNamespace

import pytest
import wakepy

from kismet_table.startup import desktop
from tests.scorekeeper.tables import open_table

VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION", "SSH_TTY")


def sit_at(monkeypatch, platform, variables="", terminal=True):
    for name in VARIABLES:
        monkeypatch.setenv(name, "1" if name in variables.split() else "")
    stdout = SimpleNamespace(isatty=lambda: terminal)
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=platform, stdout=stdout))


@pytest.mark.parametrize(
    ("platform", "variables", "terminal", "opens"),
    [
        ("win32", "", True, True),
        ("darwin", "", True, True),
        ("linux", "WAYLAND_DISPLAY", True, True),
        ("linux", "", True, False),
        ("linux", "DISPLAY SSH_CONNECTION", True, False),
        ("darwin", "SSH_TTY", True, False),
        ("win32", "", False, False),
    ],
)
def test_a_browser_opens_only_for_somebody_at_the_screen(monkeypatch, platform, variables, terminal, opens):
    sit_at(monkeypatch, platform, variables, terminal)
    assert desktop.somebody_is_here() == opens


@pytest.mark.parametrize(("platform", "mode"), [("darwin", "running"), ("win32", "presenting")])
def test_the_laptop_is_awake_from_a_games_start_until_it_is_left(monkeypatch, tmp_path, platform, mode):
    sit_at(monkeypatch, platform)
    table, now, spells = open_table(tmp_path), 0, []

    @contextlib.contextmanager
    def awake(**_):
        began = now
        try:
            yield
        finally:
            spells.append((began, now))

    monkeypatch.setattr(wakepy, "keep", SimpleNamespace(**{mode: awake}))
    with contextlib.closing(desktop.stay_awake(table, lambda: now)) as chore:
        for now in range(0, 11_001, 100):
            if now in (100, 10_000):
                table.start(["Ann"])
            next(chore)
    assert spells == [(100, 100 + desktop.LEFT_AFTER), (10_000, 11_000)]

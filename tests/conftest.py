import os

import pytest
from hypothesis import HealthCheck, settings

from kismet_table.home import HOME_VARIABLE
from kismet_table.scorekeeper.storage import records
from kismet_table.startup.threads import keep_libraries_to_one_thread
from kismet_table.vision.cameras.demo import Demo
from tests.seeded import open_demo

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure():
    """The workers, which start after this, fill the cores. More threads would only spin."""
    keep_libraries_to_one_thread()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real saved games."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_power_cuts(monkeypatch):
    """Waiting for the disk would be most of the time that a move takes."""
    monkeypatch.setattr(records, "FLUSHING", "OFF")
    monkeypatch.setattr(os, "fsync", lambda handle: None)


@pytest.fixture(autouse=True)
def seeded_demo(monkeypatch):
    monkeypatch.setattr(Demo, "open", open_demo)

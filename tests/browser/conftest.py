import os

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browsing import find_chromium, launch
from kismet_table.webui.ports import listen
from tests.browser.laptop import running_laptop
from tests.browser.tablet import PATIENCE_MS, Tablet

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def chromium():
    program = find_chromium()
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium on the PATH.")
    with sync_playwright() as playwright:
        yield launch(playwright, program)


@pytest.fixture(scope="session")
def listener():
    """Every test's laptop has the same address, so that a tablet fetches the page's files only once."""
    with listen("127.0.0.1", 0) as listener:
        yield listener


@pytest.fixture(scope="session")
def spare_tablets():
    """Opening a browser window costs more than most tests do, so tablets are wiped and used again."""
    return []


@pytest.fixture
def new_tablet(chromium, spare_tablets):
    """Each is a device of its own. A script error or a blocked load on any of them fails the test."""
    in_use = []

    def take():
        in_use.append(spare_tablets.pop() if spare_tablets else Tablet(chromium))
        return in_use[-1]

    yield take
    faults = [fault for tablet in in_use for fault in tablet.faults]
    for tablet in in_use:
        tablet.wipe()
        spare_tablets.append(tablet)
    assert faults == []


@pytest.fixture(autouse=True)
def webcams(monkeypatch):
    """What looking for cameras finds, so that no test opens a real one."""
    found = []
    monkeypatch.setattr(
        "kismet_table.scorekeeper.stations.camera.choice.find_webcams", lambda skip=None: found
    )
    monkeypatch.setattr("kismet_table.vision.cameras.looking.plugged_in", list)
    return found


@pytest.fixture
def laptop(chromium, home, listener):
    with running_laptop(home, listener) as laptop:
        yield laptop


@pytest.fixture
def tablet(laptop, new_tablet):
    """Joined to a table where Ann and Bo have just sat down."""
    laptop.start("Ann", "Bo")
    return new_tablet().join(laptop)

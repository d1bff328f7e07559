from types import SimpleNamespace

from kismet_table.scorekeeper.speaker import SILENT_SECONDS, Speaker
from tests.scorekeeper.tables import open_table


def test_one_device_sounds_until_it_goes_quiet_or_another_takes_over(tmp_path):
    table, clock = open_table(tmp_path), SimpleNamespace(now=100)
    speaker = Speaker(table.live, table.settings, lambda: clock.now)

    def after(device, **offer):
        speaker.offer(device, **offer)
        return table.state()["sound"]["device"]

    assert [after("tablet"), after("phone"), after("phone", able=False)] == ["tablet"] * 3
    for _ in range(3):
        clock.now += SILENT_SECONDS - 1
        assert [after("phone"), after("tablet")] == ["tablet"] * 2
    clock.now += SILENT_SECONDS + 1
    assert after("phone") == "phone"
    assert after("tablet", tapped=True) == "tablet"
    assert [after("tv", muted=False), after("tablet", tapped=True)] == ["tv"] * 2
    assert [after("tv", able=False), after("tablet")] == [None, "tablet"]


def test_any_device_mutes_the_table_and_that_outlasts_a_restart(tmp_path):
    table = open_table(tmp_path)
    speaker = Speaker(table.live, table.settings)
    speaker.offer("tablet")
    speaker.offer("phone", muted=True)
    assert table.state()["sound"] == {"muted": True, "device": "tablet"}
    Speaker(table.live, table.settings)
    assert table.state()["sound"] == {"muted": True, "device": None}

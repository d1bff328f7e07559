import threading

from kismet_table.startup.housekeeping import in_turns
from kismet_table.startup.supervisor import Supervisor
from tests.waiting import eventually


def test_work_that_fails_is_reported_and_restarted_until_told_to_stop():
    notices, runs = [], []
    supervisor = Supervisor(lambda *notice: notices.append(notice), first_pause=0)

    def work(stopping):
        runs.append("started")
        if len(runs) < 3:
            raise OSError("the cable melted.\nDetails follow")
        stopping.wait()
        runs.append("let go")

    supervisor.start("tray", work)
    eventually(lambda: len(runs) == 3)
    supervisor.stop(patience=60)
    assert runs == ["started"] * 3 + ["let go"]
    assert notices == [("tray-failed", "The tray failed (the cable melted) and was restarted.")] * 2


def test_work_that_returns_is_finished():
    runs = []
    Supervisor(print).run("camera", runs.append)
    assert len(runs) == 1


def test_chores_take_turns_and_let_go_at_the_end(monkeypatch):
    monkeypatch.setattr("kismet_table.startup.housekeeping.CHORES_EVERY", 0)
    stopping, done = threading.Event(), []

    def endless():
        try:
            while True:
                done.append("endless")
                yield
        finally:
            done.append("let go")

    def short():
        done.append("short")
        yield
        stopping.set()

    in_turns([endless, short], stopping)
    assert done == ["endless", "short", "endless", "let go"]


def test_stuck_work_does_not_hold_up_stopping():
    supervisor, stuck = Supervisor(print), threading.Event()
    supervisor.start("camera", lambda _: stuck.wait())
    supervisor.stop(patience=0)
    assert supervisor.stopping.is_set()
    stuck.set()

from kismet_table.webui.limits import REMEMBERED_DEVICES, Allowance


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def test_an_allowance_runs_out_and_comes_back_a_token_at_a_time():
    clock = Clock()
    allowance = Allowance(3, every=60, clock=clock)
    assert [allowance.spend("tablet") for _ in range(5)] == [0, 0, 0, 60, 60]
    assert allowance.spend("phone") == 0
    clock.now += 70
    assert [allowance.spend("tablet") for _ in range(2)] == [0, 50]
    clock.now += 10_000
    assert [allowance.spend("tablet") for _ in range(4)] == [0, 0, 0, 60]


def test_it_remembers_only_so_many_devices():
    allowance = Allowance(1, every=60, clock=Clock())
    for device in range(REMEMBERED_DEVICES + 1):
        allowance.spend(str(device))
    assert (allowance.spend("1"), allowance.spend("0")) == (60, 0)


def test_a_clock_that_stands_still_costs_no_token():
    for now in (step / 7 for step in range(100)):
        allowance = Allowance(3, 1000.0, lambda now=now: now)
        assert [allowance.spend("Ann") > 0 for _ in range(4)] == [False, False, False, True]

"""The launcher, with pip and exec replaced: CI runs the real ones."""

from pathlib import Path

import pytest

import run


class Machine:
    def __init__(self):
        self.steps = []
        self.pip_answers = lambda: None
        self.broken = []

    def failure(self, *command):
        if "venv" in command:
            self.steps.append("venv")
            Path(run.PYTHON).parent.mkdir(parents=True, exist_ok=True)
            Path(run.PYTHON).touch()
        elif "install" in command:
            assert "--only-binary :all:" in " ".join(command)
            afresh = " afresh" if "--ignore-installed" in command else ""
            self.steps.append(f"install{command[-1].removeprefix(run.ROOT)}{afresh}")
            return self.pip_answers()
        elif "ensurepip" in command:
            self.steps.append("ensurepip")
        return next((word for word in command if word in self.broken), None)

    def run(self, *arguments):
        self.steps.clear()
        run.main(list(arguments))
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    (tmp_path / "pyproject.toml").write_text("[project]")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "ROOT", str(tmp_path))
    monkeypatch.setattr(run, "VENV", str(tmp_path / ".venv"))
    monkeypatch.setattr(run, "PYTHON", str(tmp_path / ".venv" / "bin" / "python"))
    monkeypatch.setattr(run, "failure", machine.failure)
    monkeypatch.setattr(
        run, "become", lambda *command: machine.steps.append(command[command.index("-m") + 1 :])
    )
    return machine


def test_it_installs_once_and_says_so_on_stderr(machine, capsys):
    assert machine.run("odds", "--json") == ["venv", "install", ("kismet_table", "odds", "--json")]
    assert machine.run() == [("kismet_table",)]
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Installing")) == ("", 1)


def test_the_test_tools_come_only_with_the_tests(machine):
    assert machine.run("test", "-q") == ["venv", "install[test]", ("pytest", "-q")]
    assert machine.run("test") == [("pytest",)]
    assert machine.run() == [("kismet_table",)]


def test_new_dependencies_are_installed_into_the_same_venv(machine, tmp_path):
    machine.run()
    (tmp_path / "pyproject.toml").write_text("[project]\ndependencies = []")
    assert machine.run() == ["install", ("kismet_table",)]


@pytest.mark.parametrize(("broken", "mending"), [("pip", "ensurepip"), ("-c", "venv")])
def test_a_venv_with_no_pip_gains_it_and_only_one_whose_python_is_dead_is_cleared(machine, broken, mending):
    machine.failure("venv")
    machine.broken = [broken]
    assert machine.run() == [mending, "install", ("kismet_table",)]


def interrupt():
    raise KeyboardInterrupt


@pytest.mark.parametrize("failure", [interrupt, lambda: "No space left on device"])
def test_an_unfinished_install_is_finished_next_time(machine, failure):
    machine.pip_answers = failure
    with pytest.raises(SystemExit, match="run this again"):
        machine.run()
    machine.pip_answers = lambda: None
    assert machine.run() == ["install afresh", ("kismet_table",)]


NO_WHEEL = "ERROR: No matching distribution found for opencv-python-headless<6,>=4.13"


@pytest.mark.parametrize(
    ("pip_said", "advice"),
    [
        (NO_WHEEL, "no ready-made opencv-python-headless for 64-bit Python 3"),
        ("ERROR: ResolutionImpossible: for help visit", "no ready-made set of packages"),
        (f"WARNING: Retrying (Retry(total=0)) after connection broken\n{NO_WHEEL}", "check the internet"),
    ],
)
def test_a_missing_wheel_is_told_from_a_missing_internet(machine, pip_said, advice):
    machine.pip_answers = lambda: pip_said
    with pytest.raises(SystemExit, match=advice):
        machine.run()


def test_an_old_python_gets_a_sentence(machine, monkeypatch):
    monkeypatch.setattr(run, "OLDEST_PYTHON", (99, 0))
    with pytest.raises(SystemExit, match="needs Python"):
        machine.run()

"""The manual's links lead somewhere, and it names every route, flag and key of the state."""

import re
import typing
from pathlib import Path

import click
import msgspec
import pytest

from benchmarks.timings import route_map, untimed
from kismet_table.cli import cli
from kismet_table.scorekeeper.playing.taps import Tap
from kismet_table.scorekeeper.state import State
from kismet_table.scorekeeper.views.camera import CameraStatus
from kismet_table.scorekeeper.views.game import GameView, PlayerView

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def text_of(name):
    return (ROOT / "docs" / "reference" / name).read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_every_route_and_move_is_described():
    manual = text_of("routes.md")
    rules = [rule.rule for rule in route_map().iter_rules() if rule.endpoint != "static"]
    paths = [re.sub(r"<.*?>", "[A-Z]+", rule) + "[`?]" for rule in rules]
    moves = [f"`{kind.__struct_config__.tag}`" for kind in typing.get_args(Tap)]
    assert [each for each in paths + moves if not re.search(each, manual)] == []


def test_every_command_and_flag_is_described():
    manual, context = text_of("commands.md"), click.Context(cli)
    names = cli.list_commands(context)
    parameters = [each for name in names for each in cli.get_command(context, name).params]
    flags = [each.opts[0] for each in parameters if isinstance(each, click.Option)]
    assert [word for word in names + flags if word not in manual] == []


def test_every_key_of_the_state_is_described():
    keys = [
        field.name
        for kind in (State, GameView, PlayerView, CameraStatus)
        for field in msgspec.structs.fields(kind)
    ]
    assert [key for key in keys if f"`{key}`" not in text_of("state.md")] == []


def test_every_route_command_and_function_is_timed():
    assert untimed() == set()

"""Any throws and taps, legal or not, in any order."""

import random

import msgspec
import pytest

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.moves import Edit, Finish, GiveTurn, Leave, Rename, Score, Undo
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing import taps
from kismet_table.scorekeeper.playing.pending import Pending
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.views.questions import waiting_view
from kismet_table.webui.game_routes import parse_move
from tests.scorekeeper.plays import COCKED, WEAK, Evening, seen, spelled


def any_faces(chance, count=5):
    return tuple(chance.choices(chance.choice([(6,), (2, 5), range(1, 7)]), k=count))


def any_throw(chance, **details):
    faces = any_faces(chance, chance.choice([5, 5, 5, 5, 5, 5, 4, 6, 0]))
    kept = chance.choice([None, faces[: chance.randint(0, 5)]])
    source = chance.choice([Source.CAMERA, Source.CAMERA, Source.TRAY, Source.PHOTO])
    doubt = chance.choice([None, None, None, WEAK, COCKED])
    return seen(spelled(faces), kept and spelled(kept), doubt, source, **details)


def any_account(chance):
    """A camera's, which may replace an earlier one."""
    dice = tuple(
        SeenDie(
            face,
            kept := chance.random() < 0.4,
            None,
            None,
            chance.randint(1, 9),
            kept and chance.random() < 0.5,
        )
        for face in any_faces(chance)
    )
    doubts = chance.choice(
        [(), (), (Doubt.TOO_FEW, Doubt.UNFINISHED), (Doubt.WHICH_KEPT,), (Doubt.TOO_MANY,)]
    )
    details = {"number": chance.randint(1, 4), "chance": chance.choice([0, 0.4, 0.7, 1, 1])}
    return Landing(Source.CAMERA, dice, doubts=doubts, after_outage=chance.random() < 0.1, **details)


def any_tap(chance):
    player, box = chance.randint(0, 4), chance.choice(list(Box))
    return chance.choice(
        [
            *[taps.FillBox(box)] * 8,
            *[Undo()] * 4,
            taps.TapIn(any_faces(chance)),
            taps.ThrowVirtual(),
            taps.SetDice(any_faces(chance)),
            taps.CorrectDie(chance.randint(0, 5), chance.randint(0, 6)),
            taps.Recount(chance.randint(0, 4)),
            taps.PassOn(),
            taps.Discard(),
            Edit(player, box, chance.randint(0, 6)),
            Rename(player, "Di"),
            chance.choice([taps.MoveTurn, taps.SwapTurns])(player, box, chance.choice(list(Box))),
            chance.choice([Finish(), *[taps.SeatLatecomer("Ed")] * 2, *[Undo()] * 7]),
            chance.choice([GiveTurn(player), GiveTurn(player), Leave(player)]),
        ]
    )


def offered_moves(evening):
    choices = (evening.question or {"choices": []})["choices"] + msgspec.to_builtins(
        waiting_view(evening.play)
    )
    return [parse_move(msgspec.json.encode(choice["move"] | {"version": 1}))[1] for choice in choices]


def something_happens(evening, chance):
    before, offered = evening.play, offered_moves(evening)
    what = chance.random()
    if what < 0.2:
        evening.offer(any_throw(chance), later=chance.choice([0.5, 30]))
    elif what < 0.4:
        evening.offer(any_account(chance))
    elif what < 0.55 and offered:
        evening.tap(chance.choice(offered))  # whatever the page is offered must be accepted
    else:
        try:
            evening.hold(chance.randint(0, 5)) if what < 0.6 else evening.tap(any_tap(chance), chance)
        except KismetError:
            assert evening.play is before
        return
    assert not any(isinstance(entry, Score) for entry in evening.play.entries_since(before))


@pytest.mark.parametrize("seed", range(20))
def test_no_box_is_filled_without_a_tap_and_what_is_saved_gives_the_same_play(seed):
    chance = random.Random(seed)
    rules = Rules(frozenset(rule for rule in HouseRule if chance.random() < 0.3))
    evening = Evening(*["Ann", "Bo", "Cy"][: chance.randint(1, 3)], rules=rules)
    moves = [evening.play.log.entries]
    for _ in range(400):
        before = evening.play
        something_happens(evening, chance)
        play = evening.play
        moves.append(play.entries_since(before))
        assert len(play.rolls_as_read) == len(play.game.rolls)
        assert len({each.id for each in play.pending.queue}) == len(play.pending.queue)
        assert msgspec.json.decode(msgspec.json.encode(play.pending), type=Pending) == play.pending
    assert Play.replay(moves, play.pending) == play

import random

import pytest

from kismet_table.device.decoder import Decoder
from kismet_table.device.simulator import Board
from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.keepers import join


def counted(lines):
    events = Decoder(0.0).feed("".join(f"{line}\n" for line in lines).encode(), 0.0)
    return [join(event.landing) for event in events if event.landing]


def test_each_throw_is_one_sure_throw_with_its_keepers():
    board = Board(random.Random(1))
    (first,) = counted(board.throw())
    (second,) = counted(board.throw(keep=first.faces[1:3]))
    assert (first.sure, first.kept) == (True, None)
    assert (second.sure, second.kept, second.faces) == (True, first.faces[1:3], board.faces)


def test_only_dice_that_are_there_can_be_kept():
    board = Board(random.Random(1))
    with pytest.raises(KismetError, match="nothing yet"):
        list(board.throw(keep=(5,)))
    list(board.throw())
    with pytest.raises(KismetError, match="at most four"):
        list(board.throw(keep=board.faces))

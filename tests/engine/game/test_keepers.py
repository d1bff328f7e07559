import pytest

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import aligned, join, recognized
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source, problems
from tests.scorekeeper.plays import seen

PREVIOUS = (2, 3, 5, 5, 6)


def landed(thrown, remembered="", kept="", doubt=None):
    return seen(kept + thrown, kept, doubt, remembered=remembered)


def test_the_remembered_dice_are_the_keepers():
    throw = join(landed("146", "55"), PREVIOUS)
    assert (sorted(throw.faces), throw.kept, throw.sure) == ([1, 4, 5, 5, 6], (5, 5), True)


def test_the_tapped_hold_decides_where_the_camera_could_not_tell():
    unclear = landed("144", "55", doubt=Doubt.WHICH_KEPT)
    assert (join(unclear, PREVIOUS).kept, join(unclear, PREVIOUS).doubts) == ((5, 5), (Doubt.WHICH_KEPT,))
    throw = join(unclear, PREVIOUS, hold=(5, 6))
    assert (throw.kept, throw.sure) == ((5, 6), True)


def test_the_table_wins_over_the_tapped_hold():
    assert join(landed("14", "2", kept="55"), PREVIOUS, hold=(2, 3)).kept[-2:] == (5, 5)
    throw = join(landed("146", "55"), PREVIOUS, hold=(2, 3))
    assert (throw.kept, throw.sure) == ((5, 5), False)


def test_a_tapped_hold_of_another_size_decides_nothing():
    assert not join(landed("144", "55", doubt=Doubt.TOO_FEW), PREVIOUS, hold=(5, 5, 6)).sure


def test_a_die_that_was_picked_up_and_never_landed_is_no_keeper():
    throw = join(landed("14", "6", kept="55", doubt=Doubt.TOO_FEW), PREVIOUS)
    assert (throw.faces, throw.kept, throw.doubts) == ((5, 5, 1, 4), (5, 5), (Doubt.TOO_FEW,))


def test_a_turns_first_roll_has_no_keepers_to_join():
    throw = join(landed("146"), previous=())
    assert throw.faces == (1, 4, 6)
    assert problems(throw) == ("Only 3 dice are in view. Bring the rest into the picture.",)


def test_a_roll_that_the_camera_never_saw_is_guessed_from_its_matching_dice():
    throw = join(landed("146"), PREVIOUS)
    assert (throw.kept, throw.sure) == ((5, 5), False)


def faces_beside(known, *dice):
    return recognized(Landing(Source.CAMERA, dice), known).faces


def test_a_correction_belongs_to_one_die_and_not_to_its_face():
    corrected = [SeenDie(4, identity=1).showing(5), SeenDie(4, identity=2)]
    assert faces_beside(corrected, SeenDie(4, True, identity=2), SeenDie(4, identity=3)) == (4, 4)
    assert faces_beside(corrected, SeenDie(4, True, identity=1, remembered=True)) == (5,)


def test_a_corrected_die_that_has_turned_is_taken_as_it_lies():
    assert faces_beside([SeenDie(4, identity=1).showing(5)], SeenDie(2, True, identity=1)) == (2,)


def test_a_doubtful_keeper_stays_doubtful_until_the_players_have_confirmed_it():
    landing = Landing(Source.CAMERA, (*[SeenDie(1)] * 4, SeenDie(3, True, Doubt.WEAK, identity=1)))
    assert not join(recognized(landing, [])).sure
    assert join(recognized(landing, [SeenDie(3, identity=1)])).sure


def test_a_tray_cannot_say_which_it_kept_of_two_dice_that_it_read_alike():
    landing = seen("31111", "3", source=Source.TRAY)
    assert not join(recognized(landing, [SeenDie(3), SeenDie(3).showing(2)])).sure


@pytest.mark.parametrize(("staying", "sure"), [([1], False), ([2], False), ([1, 2], True), ([], True)])
def test_nor_can_the_players_say_which_they_corrected_of_two_that_the_camera_read_alike(staying, sure):
    known = [SeenDie(5, identity=1), SeenDie(5, identity=2).showing(4)]
    keepers = [SeenDie(5, kept=True, identity=each) for each in staying]
    thrown = [SeenDie(1, identity=each) for each in range(3, 8 - len(staying))]
    assert join(recognized(Landing(Source.CAMERA, (*keepers, *thrown)), known)).sure == sure


def test_a_mismatch_is_a_correction_only_where_the_players_made_it():
    landing = Landing(Source.CAMERA, tuple(SeenDie(3, identity=each) for each in range(1, 6)))
    assert recognized(landing, aligned(landing, (3, 3, 3, 3, 2)).dice).faces == (3, 3, 3, 3, 3)
    assert recognized(landing, aligned(landing, (3, 3, 3, 3, 2), corrected=True).dice).faces == (
        3,
        3,
        3,
        3,
        2,
    )

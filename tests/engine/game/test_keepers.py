from dataclasses import replace

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source, problems

PREVIOUS = (2, 3, 5, 5, 6)


def row_of(faces, **details):
    return [SeenDie(int(face), runner_up=int(face) % 6 + 1, **details) for face in faces]


def landed(thrown, aside="", spent="", kept="", doubts=()):
    away = (*row_of(aside, kept=True), *row_of(spent))
    return Landing(Source.CAMERA, (*row_of(kept, kept=True), *row_of(thrown)), away=away, doubts=doubts)


def test_the_dice_set_aside_are_the_keepers():
    throw = join(landed("146", "55", "236"), PREVIOUS)
    assert (throw.faces, throw.kept, throw.sure) == ((1, 4, 5, 5, 6), (5, 5), True)
    assert throw.runners_up == (2, 5, None, None, 1)


def test_the_tapped_hold_decides_where_the_camera_could_not_tell():
    unclear = landed("144", "55", "236", doubts=(Doubt.WHICH_KEPT,))
    assert (join(unclear, PREVIOUS).kept, join(unclear, PREVIOUS).doubts) == ((5, 5), (Doubt.WHICH_KEPT,))
    throw = join(unclear, PREVIOUS, hold=(5, 6))
    assert (throw.kept, throw.sure) == ((5, 6), True)


def test_the_table_wins_over_the_tapped_hold():
    assert join(landed("14", "2", "36", kept="55"), PREVIOUS, hold=(2, 3)).kept[-2:] == (5, 5)
    throw = join(landed("146", "55", "236"), PREVIOUS, hold=(2, 3))
    assert (throw.kept, throw.sure) == ((5, 5), False)


def test_a_tapped_hold_of_another_size_decides_nothing():
    assert not join(landed("144", "", "23556"), PREVIOUS, hold=(5, 5, 6)).sure


def test_a_die_that_was_picked_up_and_never_landed_is_no_keeper():
    throw = join(landed("14", "55", "236"), PREVIOUS)
    assert (throw.faces, throw.kept, throw.doubts) == ((1, 4, 5, 5), (5, 5), (Doubt.TOO_FEW,))


def test_a_turns_first_roll_has_no_keepers_to_join():
    throw = join(landed("146", "55", "236"), previous=())
    assert throw.faces == (1, 4, 6)
    assert problems(throw) == ("Only 3 dice are in view. Bring the rest into the picture.",)


def test_a_roll_that_the_camera_never_saw_is_guessed_from_its_matching_dice():
    throw = join(landed("146"), PREVIOUS)
    assert (throw.kept, throw.sure) == ((5, 5), False)


def test_a_corrected_die_keeps_its_correction_out_of_view():
    assert join(landed("146", "45", "236"), PREVIOUS).kept == (5, 5)


def test_of_two_dice_read_alike_the_doubtful_one_was_corrected():
    doubtful, clear = SeenDie(3, doubt=Doubt.WEAK), SeenDie(3)

    def keeping(kept, thrown):
        away = (thrown, *row_of("556"))
        throw = join(
            Landing(Source.CAMERA, (replace(kept, kept=True), *row_of("1111")), True, away), PREVIOUS
        )
        return throw.kept, throw.sure

    assert keeping(doubtful, clear) == ((2,), True)
    assert keeping(clear, doubtful) == ((3,), True)


def test_a_doubtful_keeper_stays_doubtful_where_nobody_confirmed_it():
    assert not join(Landing(Source.CAMERA, (*row_of("1111"), SeenDie(3, True, Doubt.WEAK)))).sure


def keeping(kept, *thrown):
    """A throw of four aces beside one keeper, after a roll that was seen as these dice and a 5-5-6."""
    away = (*thrown, *row_of("556"))
    return Landing(Source.CAMERA, (replace(kept, kept=True), *row_of("1111")), away=away)


def test_a_keeper_that_has_turned_over_is_never_taken_for_a_corrected_one():
    throw = join(keeping(SeenDie(4, doubt=Doubt.TURNED), SeenDie(3)), PREVIOUS)
    assert (throw.kept, throw.doubts) == ((4,), (Doubt.TURNED,))


def test_a_keeper_that_now_reads_as_the_players_corrected_it_is_sure():
    throw = join(keeping(SeenDie(2, doubt=Doubt.TURNED), SeenDie(3)), PREVIOUS)
    assert (throw.kept, throw.sure) == ((2,), True)


def test_of_two_corrected_dice_a_keeper_gets_a_face_only_where_it_is_known_whose_it_is():
    landing = keeping(SeenDie(4, doubt=Doubt.WEAK), SeenDie(1, doubt=Doubt.WEAK))
    assert not join(landing, PREVIOUS).sure
    throw = join(landing, PREVIOUS, misread=(1, 4, None, None, None))
    assert (throw.kept, throw.sure) == ((3,), True)


def test_of_two_dice_read_alike_and_as_clearly_the_kept_one_is_asked_about():
    assert not join(keeping(SeenDie(3), SeenDie(3)), PREVIOUS).sure

from benchmarks.games import casual, played_game
from kismet_table.engine.coach.highlights import highlights
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Edit, Finish
from tests.browser.laptop import GOOD_GAME
from tests.engine.playing import ANN, start, turns
from tests.solved import solved


def told(log):
    return [each.text for each in highlights(log.game)]


def test_a_whole_game_always_has_three_different_ones():
    for players in (1, 2, 4):
        assert len(set(told(played_game(solved(), players, seed=players, choose=casual)))) == 3


def test_the_rarest_come_first_and_everyone_gets_a_mention():
    log = turns(start("Ann", "Bo", "Cy"), "66666 kismet", "11123 aces", "22234 deuces")
    assert told(log.after(Finish())) == [
        "Ann rolled a Kismet.",
        "Cy scored 6 in Deuces.",
        "Bo scored 3 in Aces.",
    ]


def test_a_comeback_is_measured_on_the_cards_as_they_were_mended():
    log = turns(start("Ann", "Bo"), "66661 four_of_a_kind", "11123 aces", "12346 aces", "23456 straight")
    log = turns(log, "12346 deuces", "66611 full_house").after(Finish())
    assert told(log)[0] == "Bo came back from 47 points behind."
    assert told(log.after(Edit(ANN, Box.FOUR_OF_A_KIND, 40)))[0] == "Bo came back from 37 points behind."


def test_a_win_in_the_last_round_is_told():
    log = start("Ann", "Bo")
    for box in log.game.rules.boxes[:-1]:
        log = turns(log, f"12346 {box}", f"12245 {box}")
    log = turns(log, "12346 kismet", "11111 kismet")
    ann, bo = (player.card.total for player in log.game.players)
    assert told(log)[:2] == [
        "Bo rolled a Kismet.",
        f"Bo was {ann - bo + 55} behind going into the last round, and won.",
    ]


def test_one_person_does_not_get_them_all():
    log = start("Ann", "Bo")
    for faces, box in GOOD_GAME:
        log = turns(log, f"{faces} {box}", f"12346 {box}")
    assert [text.split()[0] for text in told(log)] == ["Ann", "Ann", "Bo"]


def test_a_game_with_no_box_has_none():
    assert told(start("Ann", "Bo").after(Finish())) == []

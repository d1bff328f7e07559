"""Filmed play through the real reader."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from kismet_table.calibration.profile import Area, Profile
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.keepers import join
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.sighter import Sighter
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader
from kismet_table.vision.render.cube import Cube
from kismet_table.vision.render.surfaces import wood
from kismet_table.vision.render.tabletop import Tabletop
from kismet_table.vision.render.view import Lamp, Light, View
from training.play.film import SMALL_VIEW, Film
from training.play.lens import Lens

ROLL = [5, 5, 2, 3, 6]


class CountingReader(Reader):
    reads = 0

    def read(self, *arguments, **options):
        self.reads += 1
        return super().read(*arguments, **options)

    def read_part(self, *arguments, **options):
        self.reads += 1
        return super().read_part(*arguments, **options)


@pytest.mark.parametrize(
    "lens",
    [
        Lens(rate=10, sway=0.15, flicker=0.08),
        Lens(rate=10, hunting=0.11),
        Lens(rate=5, noise=5, exposure=0.55),
    ],
    ids=["swaying under a flickering lamp", "hunting for focus", "in a dim room"],
)
def test_two_throws_and_a_knock_through_a_poor_camera(lens):
    film = Film(1, lens=lens)
    film.throw(ROLL, rest=1.2)
    film.knock(14, -9)
    film.pick_up([2, 6], sweeping=True)
    film.throw([1, 4], rest=1.5, how="drop")
    assert followed(film.shots()) == [(true.faces, true.kept, True) for true in film.throws]


def followed(shots, reader=None):
    watcher, throws = Watcher(reader or Reader()), {}
    for shot in shots:
        if filmed := watcher.see(shot, Profile()):
            throws[filmed.landing.number] = join(filmed.landing)
    return [(throw.faces, throw.kept, throw.sure) for throw in throws.values()]


def test_a_low_view_under_a_warm_lamp_that_is_then_dimmed():
    view = View(640, 360, edge=36, tilt=0.9)
    light = Light((Lamp(1.0, 0.9, (0.35, 0.55, 0.7), 0.1),), (0.2, 0.3, 0.36))
    film = Film(2, Tabletop(view, wood(np.random.default_rng(2), view), light), Lens(rate=8))
    for faces in ([2, 5, 3, 4, 6], [2, 3, 1, 1, 6], [5, 4, 4, 2, 1]):
        film.throw(faces, rest=0.9)
        film.relight(0.7)
        film.pick_up(film.lying, sweeping=True)
    assert followed(film.shots()) == [(true.faces, (), True) for true in film.throws]


def test_long_shadows_that_reach_the_pictures_edge_hide_no_throw():
    light = Light((Lamp(0.0, 0.16, (2.5, 2.5, 2.5), 0.02),), (0.15, 0.15, 0.15))
    film = Film(1, Tabletop(SMALL_VIEW, wood(np.random.default_rng(1), SMALL_VIEW), light), Lens(rate=10))
    film.throw(ROLL, rest=2)
    assert followed(film.shots()) == [((2, 3, 5, 5, 6), (), True)]


def test_a_die_that_lands_where_another_lay_and_looks_much_like_it_is_read(monkeypatch):
    monkeypatch.setattr("kismet_table.vision.following.sighter.ALIKE", 0.3)
    table, reading = Film().table, Sighter(Reader())
    others = [Cube(face, 2 * face - 7, 2) for face in (1, 3, 4, 6)]
    pictures = [table.draw(others + extra) for extra in ([Cube(5, 0, -1)], [], [Cube(4, 0, -1)])]
    for number in range(24):
        reading.see(Shot(number / 10, pictures[number // 8]), Profile())
    assert sorted(die.face for die in reading.reading.dice) == [1, 3, 4, 4, 6]


def test_a_doubtful_die_that_seems_part_of_the_table_is_found_again_after_a_hand():
    class Doubting(Reader):
        def read(self, *arguments, **options):
            reading = super().read(*arguments, **options)
            *others, last = reading.dice
            return replace(reading, dice=(*others, replace(last, doubt=Doubt.COVERED)))

    table, sighter = Film().table, Sighter(Doubting())
    clear = table.draw([Cube(face, 2 * face - 7, 0) for face in (1, 3, 4, 5, 6)])
    x, y = table.view.project((5, 0, 1)).astype(int).tolist()
    hidden = cv2.line(clear.copy(), (x, y), (x + 200, y + 200), (125, 150, 205), 60)
    for number, picture in enumerate([clear] + [hidden] * 5 + [clear] * 10):
        sighter.see(Shot(number / 10, picture), Profile())
    assert [(die.face, die.doubt) for die in sighter.reading.dice] == [(f, None) for f in (1, 3, 4, 5, 6)]


def test_a_picture_that_stalls_in_mid_throw_shows_no_dice_at_rest():
    table, sighter = Film().table, Sighter(Reader())
    bare, in_the_air = table.draw([]), table.draw([Cube(face, 2 * face - 7, -2) for face in (1, 3, 4, 5, 6)])
    swinging = cv2.line(in_the_air, (320, 270), (320, 400), (125, 150, 205), 120)
    seen = [
        sighter.see(Shot(n / 10, picture), Profile()) for n, picture in enumerate([bare] + [swinging] * 15)
    ]
    assert [(each.stalled, len(each.dice)) for each in (seen[9], seen[-1])] == [(True, 0), (False, 5)]


def test_dice_that_lie_still_are_not_read_again_and_stay_in_view():
    reader, film = CountingReader(), Film(1, lens=Lens(rate=10, noise=3))
    film.throw(ROLL, rest=9)
    watcher, reads = Watcher(reader), []
    for shot in film.shots():
        watcher.see(shot, Profile())
        reads.append(reader.reads)
    assert reads[-1] - reads[-60] <= 2  # a die that is not quite plain gets ever rarer looks
    assert sorted(die.face for die in watcher.reading.dice) == sorted(ROLL)


@pytest.mark.parametrize(
    ("lens", "hand"), [(Lens(leaning=0.35, flicker=0.1), False), (Lens(sway=0.2), False), (Lens(), True)]
)
def test_a_hand_is_told_from_shadows_and_a_shaking_picture(lens, hand):
    film, sighter = Film(1, lens=lens), Sighter(Reader())
    film.hover() if hand else film.wait(1.5)
    assert (max(sighter.see(shot, Profile()).hands.mean() for shot in film.shots()) > 0.05) == hand


def test_a_new_play_area_a_turned_picture_or_the_light_coming_on_is_no_throw():
    film = Film(1)
    film.throw(ROLL)
    frame = film.table.draw([piece.cube for piece in film.lying])
    views = [
        (frame, Area(right=0.5)),
        (frame // 30, Area()),
        (frame, Area()),
        (np.rot90(frame).copy(), Area()),
    ]
    watcher, doubts = Watcher(Reader()), []
    for number in range(60):
        picture, area = views[number // 15]
        filmed = watcher.see(Shot(number / 10, picture), Profile(area))
        assert filmed is None or not filmed.landing.is_likely
        doubts.append(watcher.reading.picture_doubts)
    assert (doubts[29], doubts[44], len(watcher.reading.dice)) == ((Doubt.DARK,), (), 5)


def test_a_die_that_a_search_of_a_part_passes_over_is_found_by_a_look_at_the_whole_picture():
    class Careless(Reader):
        def read_part(self, *arguments, **options):
            reading = super().read_part(*arguments, **options)
            whole = any(each.contains(9, 9) and each.contains(630, 350) for each in options.get("search", ()))
            return replace(reading, dice=tuple(die for die in reading.dice if whole or die.face != 1))

    film = Film(1, lens=Lens(rate=8))
    film.throw(ROLL)
    film.pick_up([2, 3], sweeping=True)
    film.throw([1, 4], rest=1.5)
    assert followed(film.shots(), Careless()) == [(true.faces, true.kept, True) for true in film.throws]

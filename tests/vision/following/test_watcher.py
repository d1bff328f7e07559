"""Filmed play through the real reader."""

import numpy as np
import pytest

from benchmarks.filming import Film
from kismet_table.calibration.profile import Area, Profile
from kismet_table.engine.game.keepers import join
from kismet_table.vision.cameras.camera import Shot
from kismet_table.vision.following.watcher import Watcher
from kismet_table.vision.reader import Reader


class CountingReader(Reader):
    reads = 0

    def read(self, *arguments, **options):
        self.reads += 1
        return super().read(*arguments, **options)


def watched(film, **how):
    watcher = Watcher(Reader())
    landings = [(shot.time, watcher.see(shot, Profile())) for shot in film.shots(**how)]
    return [(time, join(seen.landing)) for time, seen in landings if seen]


def assert_followed(film, **how):
    reports = watched(film, **how)
    assert [(t.faces, t.kept, t.sure) for _, t in reports] == [(t.faces, t.kept, True) for t in film.throws]
    assert [time for time, _ in reports] == pytest.approx([t.rest + 0.2 for t in film.throws], abs=0.21)


def test_keepers_slid_aside_and_a_die_rethrown_onto_the_same_face():
    film = Film(1)
    film.throw([5, 5, 2, 3, 6], rest=0.4)
    film.slide_to_row([5, 5])
    film.relight(0.7)
    film.bump(14, -9)
    film.pick_up([6])
    film.throw([6], rest=0.4)
    film.wave()
    assert_followed(film, noise=3, tremble=0.4)


def test_keepers_lifted_out_of_view_and_put_back():
    film = Film(2, rate=30)
    film.throw([4, 4, 1, 3, 6], rest=0.4)
    film.set_aside([4, 4, 3])
    film.pick_up([1, 6])
    film.throw([4, 2])
    film.put_back()
    film.wait(1.2)
    assert_followed(film)


def test_a_still_table_is_read_only_at_first():
    reader, film = CountingReader(), Film()
    watcher = Watcher(reader)
    film.wait(5)
    for shot in film.shots(noise=4):
        watcher.see(shot, Profile())
    assert reader.reads <= 9


def test_a_new_play_area_or_picture_size_is_no_throw():
    film = Film(1)
    film.throw([5, 5, 2, 3, 6])
    frame = film.table.draw(film.scene.cubes)
    views = [(frame, Area(right=0.5)), (frame, Area()), (np.rot90(frame).copy(), Area())]
    watcher = Watcher(Reader())
    for number in range(60):
        picture, area = views[number // 20]
        assert watcher.see(Shot(number / 15, picture), Profile(area)) is None

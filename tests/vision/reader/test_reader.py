import math
from dataclasses import replace
from importlib.resources import files

import cv2
import numpy as np
import pytest

from kismet_table.calibration.profile import Area, Profile
from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.inks import Inks
from kismet_table.vision.reader import Reader
from kismet_table.vision.reading import Region
from kismet_table.vision.render.cube import KISMET_INKS, Cube, Make
from kismet_table.vision.render.hand import Hand
from kismet_table.vision.render.surfaces import felt
from tests.vision.tables import FACES, KISMET, scattered, table
from training.trial import MEASURING, Kind, draw_trial

BLACK, RED, GREEN = (KISMET_INKS[color] for color in (Color.BLACK, Color.RED, Color.GREEN))
BLUE, WHITE = (0.5, 0.06, 0.02), (0.85, 0.85, 0.85)


@pytest.fixture(scope="module")
def read():
    return Reader().read


def faces(reading):
    return [die.face for die in reading.dice]


def test_reads_faces_colors_and_places(read):
    top, cubes = table(), scattered()
    reading = read(top.draw(cubes))
    assert reading.sure
    assert [(die.face, die.color) for die in reading.dice] == [(face, color_of(face)) for face in FACES]
    for die, cube in zip(reading.dice, cubes, strict=True):
        assert math.dist((die.x, die.y), top.view.project(cube.top_center)) < 4
        assert die.size == pytest.approx(48, rel=0.15)
        assert die.runner_up != die.face


@pytest.mark.parametrize(
    ("width", "height", "edge"), [(640, 480, 28), (1280, 720, 28), (1920, 1080, 28), (1280, 720, 130)]
)
def test_reads_small_and_large_dice(read, width, height, edge):
    reading = read(table(width, height, edge).draw(scattered()))
    assert (faces(reading), reading.sure) == (FACES, True)


def test_reads_a_die_a_quarter_as_wide_as_a_phone_photo(read):
    frame = cv2.resize(table(800, 600, 200).draw([Cube(5, 0, 0, spin=0.4)]), (4000, 3000))
    assert faces(read(frame)) == [5]


@pytest.mark.parametrize("spin", [0, 0.4, 0.8, 1.2])
def test_reads_a_six_whose_columns_stand_close(read, spin):
    make = Make(inks=(BLACK,) * 6, pip_radius=0.09, six_spread=(0.105, 0.19))
    reading = read(table(640, 480, 32).draw([Cube(6, 0, 0, spin, make=make)]))
    assert (faces(reading), reading.sure) == ([6], True)


@pytest.mark.parametrize("degrees", [10, 35, 50, 63])
def test_reads_tops_and_not_sides_and_tells_the_slant(read, degrees):
    reading = read(table(tilt=math.radians(degrees)).draw(scattered()))
    assert (faces(reading), reading.sure) == (FACES, True)
    assert [die.color for die in reading.dice] == [color_of(face) for face in FACES]
    assert reading.slant == pytest.approx(degrees, abs=8)
    assert reading.die_size == pytest.approx(48, rel=0.1)


def test_reads_a_row_that_runs_away_from_a_low_camera(read):
    cubes = [Cube(face, 0.1 * n, 1.03 * (n - 2), spin=-0.1) for n, face in enumerate(FACES)]
    reading = read(table(tilt=math.radians(58)).draw(cubes))
    assert [die.face for die in sorted(reading.dice, key=lambda die: die.y)] == FACES


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_fewer_dice_raise_no_question(read, count):
    reading = read(table(tilt=0.8).draw(scattered(FACES[:count])))
    assert (faces(reading), reading.sure) == (FACES[:count], True)


def test_a_view_from_table_height_is_refused(read):
    top = table(tilt=math.radians(87))
    top.surface[:165] = (0.3, 0.35, 0.3)
    cubes = [Cube(face, 2 * n - 4, 0) for n, face in enumerate(FACES)]
    assert Doubt.LOW_VIEW in read(top.draw(cubes)).picture_doubts


def test_dice_lined_up_under_the_camera_are_not_taken_for_a_view_from_table_height(read):
    reading = read(table().draw([Cube(face, 2 * n - 4, 0) for n, face in enumerate(FACES)]))
    assert (faces(reading), reading.sure) == (FACES, True)


@pytest.mark.parametrize("count", [40, 96])
def test_a_great_many_dice_are_all_read_or_doubted(read, count):
    cubes = [Cube(n % 6 + 1, 2 * (n % 12) - 11, 1.8 * (n // 12) - 6.3, spin=n) for n in range(count)]
    reading = read(table(1280, 720, 44).draw(cubes))
    assert (len(reading.dice) == count) == (count == 40)
    assert count == 40 or not reading.sure


def test_a_picture_wider_than_a_tile_has_no_seam(read):
    cubes = [Cube(face, 2.1 * n - 6, 0, spin=n) for n, face in enumerate(FACES)]
    assert faces(read(table(1900, 200, 40).draw(cubes))) == FACES


@pytest.mark.parametrize("columns", [5, 3])
def test_tells_touching_dice_apart(read, columns):
    cubes = [Cube(face, n % columns - 2, n // columns) for n, face in enumerate(FACES)]
    reading = read(table(surface=felt).draw(cubes))
    assert (sorted(faces(reading)), reading.sure) == (sorted(FACES), True)


@pytest.mark.parametrize(
    ("make", "colors"),
    [
        (Make(inks=(BLACK,) * 6), ["black"] * 5),
        (Make(inks=(RED, BLUE, BLUE, RED, BLUE, BLUE)), ["other", "red", "red", "other", "other"]),
        (Make(body=(0.02, 0.02, 0.5), inks=(WHITE,) * 6), ["other"] * 5),
    ],
)
def test_another_set_is_read_and_not_doubted_for_its_colors(read, make, colors):
    reading = read(table().draw(scattered(make=make)))
    assert (faces(reading), [die.color for die in reading.dice], reading.sure) == (FACES, colors, True)


def test_a_color_that_contradicts_its_face_is_a_doubt_on_a_kismet_set(read):
    cubes = scattered()
    cubes[2] = replace(cubes[2], make=replace(KISMET, inks=(RED,) * 6))
    frame = table().draw(cubes)
    red_four = read(frame).dice[2]
    assert (red_four.face, red_four.doubt, red_four.runner_up) == (4, Doubt.COLOR, 5)


def test_black_pips_are_doubted_once_the_set_is_known_to_be_kismets(read):
    inks = Inks()
    inks.learn(read(table().draw(scattered())).dice * 3)
    frame = table().draw([Cube(4, 0, 0, make=Make(inks=(BLACK,) * 6))])
    assert (read(frame).doubts, read(frame, inks=inks).doubts) == ((), (Doubt.COLOR,))


def test_an_empty_table_is_sure_with_or_without_a_hand(read):
    for hand in (None, Hand(0, 2)):
        reading = read(table().draw([], hand))
        assert (reading.dice, reading.sure) == ((), True)


@pytest.mark.parametrize(
    ("odd_one", "doubt"),
    [
        (Cube(2, 1.2, -0.9, tip=0.6, heading=math.pi), Doubt.COCKED),  # against its neighbor
        (Cube(2, 4, 1, tip=0.4, heading=2), Doubt.COCKED),  # on something out of sight
        (Cube(5, 6.35, 0), Doubt.CUT_OFF),
    ],
)
def test_a_die_that_does_not_lie_flat_and_whole_is_doubted(read, odd_one, doubt):
    cubes = [*scattered(FACES[:2]), Cube(4, 0, -0.9), Cube(6, 1.7, 1.6), odd_one]
    assert doubt in read(table().draw(cubes)).doubts


def test_a_stacked_die_never_gives_a_sure_five(read):
    cubes = [*scattered(FACES[:4]), Cube(3, 0.4, -0.8, spin=0.3, lift=1)]
    reading = read(table().draw(cubes))
    assert not (reading.sure and len(reading.dice) == 5)


def test_a_die_whose_top_cannot_be_seen_is_not_passed_over_in_silence(read):
    top, cubes = table(tilt=math.radians(50)), scattered()
    frame = top.draw(cubes)
    x, y = top.view.project(cubes[2].top_center).astype(int).tolist()
    cv2.ellipse(frame, (x, y), (32, 21), 0, 0, 360, (255, 255, 255), cv2.FILLED)
    assert not read(frame).sure


def test_a_die_under_a_fingertip_is_doubted(read):
    assert read(table().draw([Cube(5, 0, -1)], Hand(-0.6, 6))).doubts == (Doubt.COVERED,)


@pytest.mark.parametrize("face", [2, 4])
def test_a_fifth_die_that_is_mostly_under_a_hand_is_not_passed_over_in_silence(read, face):
    others = [Cube(1, -4, -1), Cube(5, 4, -1), Cube(3, -4, 1), Cube(6, 4, 1)]
    assert read(table().draw([*others, Cube(face, 0, -1)], Hand(-0.3, 5))).doubts == (Doubt.COVERED,)


@pytest.mark.parametrize("tip", [0.3, 0.45, 0.6, 0.75])
def test_a_die_that_leans_far_is_never_sure(read, tip):
    assert not read(table().draw([*scattered(FACES[:4]), Cube(2, 4.5, 1, tip=tip, heading=2)])).sure


@pytest.mark.parametrize("face", range(1, 7))
def test_a_fingertip_never_makes_a_sure_wrong_face(read, face):
    readings = [read(table().draw([Cube(face, 0, -1)], Hand(-0.6, y))) for y in (5.8, 6, 6.2, 6.4)]
    assert {die.face for reading in readings if reading.sure for die in reading.dice} == {face}


@pytest.mark.parametrize(
    ("spoil", "doubt"),
    [
        (lambda frame: frame // 12, Doubt.DARK),
        (np.zeros_like, Doubt.DARK),
        (lambda frame: np.full_like(frame, 255), Doubt.GLARE),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 4.5), Doubt.BLURRED),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 12), Doubt.BLURRED),
        (lambda frame: cv2.resize(frame, None, fx=0.33, fy=0.33, interpolation=cv2.INTER_AREA), Doubt.SMALL),
        (lambda frame: frame[:1, :1], Doubt.SMALL),
        (lambda frame: frame[:3], Doubt.SMALL),
    ],
)
def test_a_poor_picture_is_unsure_and_says_why(read, spoil, doubt):
    assert doubt in read(spoil(table().draw(scattered()))).picture_doubts


def test_dice_outside_the_play_area_are_ignored(read):
    assert faces(read(table().draw(scattered()), Profile(Area(right=0.57)))) == FACES[:3]


def test_a_part_of_a_frame_is_read_without_the_rest():
    reader, top, cubes = Reader(), table(), scattered()
    first, second, *others, last = reader.read(top.draw(cubes)).dice
    changed = top.draw([replace(cube, face=2) for cube in cubes])
    around_last = Region(last.x - 30, last.y - 30, last.x + 30, last.y + 30)
    reading = reader.read_part(changed, die_size=48, keep=[first], again=[second], search=[around_last])
    assert (faces(reading), reading.sure) == ([5, 2, 2], True)
    assert reading.dice[0] is first
    assert not reader.read_part(top.draw([]), die_size=48, again=others).dice


@pytest.mark.parametrize(("known", "count"), [(3, 4), (4, 6)])
def test_a_part_that_makes_five_takes_in_a_sixth_just_beyond_it(known, count):
    reader, frame = Reader(), table().draw([*scattered(), Cube(2, 4.5, -0.6)])
    *others, fifth, _ = reader.read(frame).dice
    region = Region(fifth.x - 40, fifth.y - 40, fifth.x + 40, fifth.y + 40)
    assert len(reader.read_part(frame, die_size=48, keep=others[:known], search=[region]).dice) == count


@pytest.mark.parametrize("kind", [Kind.ABOVE, Kind.LOW, Kind.OTHER, Kind.PUSHED, Kind.PAD, Kind.FOUR])
def test_most_random_tables_are_read_right_and_with_no_question(read, kind):
    trials = [draw_trial(MEASURING, number, kind=kind) for number in range(10)]
    sure = [sorted(faces(reading)) == trial.faces for trial in trials if (reading := read(trial.frame)).sure]
    assert len(sure) >= 7
    assert all(sure)


def test_few_cocked_dice_pass_for_flat(read):
    assert sum(read(draw_trial(MEASURING, n, kind=Kind.PROPPED).frame).sure for n in range(20)) <= 2


def test_the_weights_fit_in_six_megabytes():
    weights = [file for file in files("kismet_table.vision.reader").iterdir() if file.name.endswith(".onnx")]
    assert 0 < sum(len(file.read_bytes()) for file in weights) <= 6_000_000

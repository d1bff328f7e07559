"""Seeded files of any size, as a family would bring them: backups, spreadsheets, photos and videos."""

import io
import random
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import chain, cycle
from pathlib import Path

import cv2
import numpy as np

from benchmarks.games import casual, plain_solution, played_game
from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.moves import Seat
from kismet_table.engine.game.stored import to_line
from kismet_table.scorekeeper.storage.archive import pack
from kismet_table.scorekeeper.storage.saved import StoredGame
from kismet_table.vision.cameras.demo import VIEW, scatter
from kismet_table.vision.pictures import Frame
from kismet_table.vision.render.surfaces import felt
from kismet_table.vision.render.tabletop import Tabletop

FAMILY = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
PLAYERS = 4
PLAYED = 6  # games, which a backup repeats a day apart
FRAME_RATE = 10


@cache
def played_log(seed: int, players: int = PLAYERS) -> tuple[str, ...]:
    played = played_game(plain_solution(), players, seed, casual)
    seats = (Seat(seat.player, FAMILY[(seat.player + seed) % len(FAMILY)]) for seat in played.start.seats)
    entries = (replace(played.start, seats=tuple(seats)), *played.entries[1:])
    return tuple(to_line([entry]) for entry in entries)


def backup(games: int, year: int) -> bytes:
    """The first is the hardest for the coach: eight players, early in the game. The others are finished."""
    logs = chain([played_log(0, len(FAMILY))[:90]], cycle(map(played_log, range(PLAYED))))
    days = (datetime(year, 1, 1, tzinfo=UTC) + timedelta(day) for day in range(games))
    stored = (StoredGame(day.isoformat(), moves="".join(next(logs))) for day in days)
    pack(file := io.BytesIO(), stored, (), {}, (), "")
    return file.getvalue()


def sheet(games: int, year: int) -> bytes:
    """With a row for each person and game, and dates as Germany writes them."""
    rng, rows = random.Random(year), ["Date;Game;Player;Total"]
    for game in range(games):
        day = date(year, 1, 1) + timedelta(game)
        rows += (f"{day:%d.%m.%Y};1;{name};{rng.randint(150, 450)}" for name in rng.sample(FAMILY, PLAYERS))
    return "\r\n".join(rows).encode()


@cache
def drawn(seed: int, dice: int = DICE) -> Frame:
    cubes = scatter(random.Random(seed), dice, (5, 2.5), ())
    return Tabletop(VIEW, felt(np.random.default_rng(1), VIEW)).draw(cubes)


def photo(megapixels: float) -> bytes:
    """With a sensor's grain, which decides how large a JPEG is and how long it takes to decode."""
    scale = (megapixels * 1e6 / (VIEW.width * VIEW.height)) ** 0.5
    frame = cv2.resize(drawn(0), None, fx=scale, fy=scale)
    grain = np.random.default_rng(1).integers(0, 10, frame.shape, np.uint8)
    return cv2.imencode(".jpg", cv2.add(frame, grain), (cv2.IMWRITE_JPEG_QUALITY, 90))[1].tobytes()


def write_video(file: Path, throws: int) -> None:
    """Each throw is a second of bare table and two of dice."""
    video = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), FRAME_RATE, (VIEW.width, VIEW.height))
    for throw in range(throws):
        for frame in [drawn(0, dice=0)] * FRAME_RATE + [drawn(throw)] * 2 * FRAME_RATE:
            video.write(frame)
    video.release()

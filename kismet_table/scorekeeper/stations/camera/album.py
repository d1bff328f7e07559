"""The pictures of the game's throws, in memory only: the latest few whole, and all as small close-ups."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from kismet_table.engine.game.moves import Score
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.throws import MOST_WAITING
from kismet_table.scorekeeper.stations.camera import pictures
from kismet_table.scorekeeper.views.camera import PictureView
from kismet_table.vision.following.watcher import FilmedLanding

WHOLE = MOST_WAITING + 4  # any waiting throw may yet be asked about
MOST = 600  # at about 15 KB each: more than eight players throw in a game


@dataclass(frozen=True, slots=True)
class AlbumPage:
    picture: PictureView
    close_up: bytes
    whole: bytes | None


class Album:
    def __init__(self, lock: AbstractContextManager[object]) -> None:
        self._lock = lock  # the station's
        self._pages: dict[int, AlbumPage] = {}  # oldest first

    def add(self, filmed: FilmedLanding, number: int) -> None:
        dice = filmed.kept + filmed.thrown
        close_up, whole = pictures.close_up(filmed.frame, dice), pictures.whole(filmed.frame)
        with self._lock:
            self._pages.pop(number, None)
            picture = PictureView(
                number, filmed.landing.source, pictures.placed(filmed.frame, dice, filmed.kept)
            )
            self._pages[number] = AlbumPage(picture, close_up, whole)
            numbers = list(self._pages)
            for old in numbers[-WHOLE - 1 : -WHOLE]:
                self._pages[old] = replace(self._pages[old], whole=None)
            for old in numbers[:-MOST]:
                del self._pages[old]

    def clear(self) -> None:
        with self._lock:
            self._pages.clear()

    def page(self, number: int | None) -> AlbumPage | None:
        return None if number is None else self._pages.get(number)

    def shown(self, play: Play | None) -> AlbumPage | None:
        """The throw in question, or else the game's last roll. Never one that was dismissed or undone."""
        if play is None:
            return None
        if play.asked:
            page = self.page(play.asked.throw.picture)
        else:
            scores = (step for step in reversed(play.log.steps) if isinstance(step.move, Score))
            rolls = play.game.rolls or next((step.before.rolls for step in scores), ())
            page = self.page(rolls[-1].picture) if rolls else None
        return page if page and page.whole else None


def counts(play: Play, picture: int) -> bool:
    """Whether this picture's throw is one of the game's rolls, or is waiting to be."""
    game = play.game
    scored = (roll for step in play.log.steps if isinstance(step.move, Score) for roll in step.before.rolls)
    rolled = any(roll.picture == picture for roll in (*scored, *game.rolls))
    return rolled or any(each.throw.picture == picture for each in play.pending.queue)

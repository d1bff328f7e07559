"""Plays an evening to a follower, with or without a game, and scores its reports as the players would."""

import bisect
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kismet_table.engine.game.dice import ROLLS_PER_TURN, ascending
from kismet_table.engine.game.keepers import join
from kismet_table.engine.game.landing import Landing, Turn
from kismet_table.engine.game.throw import Throw
from kismet_table.vision.following.sighting import Sighting
from training.play.habits import TAKEN_BACK, Played, evening
from training.play.stand_in import Eyes, StandIn

LOOK_UP = 1.2  # seconds from the dice at rest until the players look at the page, and mend it


def imagined(seed: int) -> tuple[list[Played], list[Sighting]]:
    """What was played on one evening, and what the sighter's stand-in saw of it."""
    made = evening(seed, for_fitting=True)
    return made.played, list(StandIn(made.film, Eyes.random(random.Random(seed))).sightings())


@dataclass
class Page:
    """The game as the players keep it, which is always right in the end, and what the camera told them."""

    played: Sequence[Played]
    playing: bool
    shown: list[tuple[float, Throw]] = field(default_factory=list)  # a question gives way to its amendment
    _rolled: int = 0  # throws that the game has

    def turn(self, time: float) -> Turn:
        if not self.playing:
            return Turn()
        while self._rolled < len(self.played) and time > self.played[self._rolled].throw.rest + LOOK_UP:
            self._rolled += 1
        if not 0 < self._rolled < len(self.played):
            return Turn(True, faces=())
        last, coming = self.played[self._rolled - 1 : self._rolled + 1]
        if coming.turn != last.turn and time > coming.box_tapped:
            return Turn(True, coming.turn, faces=())
        faces = last.throw.faces if last.roll < ROLLS_PER_TURN else ()
        return Turn(True, last.turn, last.roll, faces, coming.tapped, coming.advised)

    def offer(self, landing: Landing, time: float) -> None:
        if not landing.dice and self._is_answered(self.shown[-1][0], time):
            return
        asked_at = self.shown.pop()[0] if landing.amends else time
        if landing.dice:
            turn = self.turn(time)
            throw = join(landing, turn.faces or None, turn.held)
            self.shown.append((time if throw.sure else asked_at, throw))
            latest = self.latest(time)
            if throw.sure and latest >= 0 and throw.faces == self.played[latest].throw.faces:
                self._rolled = latest + 1

    def _is_answered(self, asked_at: float, time: float) -> bool:
        """A question that was open when the players looked up has cost its tap, even if it is withdrawn."""
        return any(asked_at < each.throw.rest + LOOK_UP < time for each in self.played)

    def latest(self, time: float) -> int:
        """Which throw was last let go by then."""
        return bisect.bisect(self.played, time, key=lambda each: each.throw.release) - 1


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    by_habit: dict[str, list[bool]] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def add(self, page: Page, name: str = "") -> None:
        troubled, reports = set(), [list[tuple[float, Throw]]() for _ in range(len(page.played) + 1)]
        for time, throw in page.shown:
            reports[page.latest(time)].append((time, throw))
        for played, its_own in zip([*page.played, None], reports, strict=True):
            for fault in self._judge(played, its_own):
                self.counts[fault] += 1
                self.faults.append(f"{name} {fault}: {played}, but {its_own}")
                troubled.add(played.turn if played else 0)
        self.counts["throws"] += len(page.played)
        turns = {played.turn for played in page.played}
        knowable = turns - {played.turn for played in page.played if TAKEN_BACK in played.habits}
        for kind, some in {
            "": turns,
            "a game's ": turns if page.playing else set(),
            "knowable ": knowable,
        }.items():
            self.counts.update({f"{kind}turns": len(some), f"{kind}one-tap turns": len(some - troubled)})

    def _judge(self, played: Played | None, reports: list[tuple[float, Throw]]) -> Iterable[str]:
        if played:
            true = played.throw
            time, throw = reports[0] if reports else (0, None)
            right = throw is not None and ascending(throw.faces) == true.faces
            free = right and throw is not None and throw.sure and time <= true.rest + LOOK_UP
            self.counts.update(
                {"hands-free": free, "holds right": right and throw is not None and throw.kept == true.kept}
            )
            for habit in played.habits:
                self.by_habit.setdefault(habit, []).append(free)
            if throw is None:
                yield "missed"
            elif not free:
                yield "questions" if not throw.sure else "late" if right else "silently wrong"
            else:
                self.delays.append(time - true.rest)
            # Beside a question, the same throw made sure is no further fault.
            mended = throw is not None and not throw.sure
            reports = [
                (at, t)
                for at, t in reports[1:]
                if not (mended and t.sure and ascending(t.faces) == true.faces)
            ]
        yield from ("invented" if throw.sure else "questions" for _, throw in reports)

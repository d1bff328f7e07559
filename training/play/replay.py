"""Plays an evening's sightings to the real follower and the real game, with players who watch the page."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

import msgspec

from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces, ascending
from kismet_table.engine.game.log import Log
from kismet_table.engine.game.moves import Seat, Start
from kismet_table.scorekeeper.playing import rolling, taps, throws
from kismet_table.scorekeeper.playing.pending import Pending
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.views.questions import question_view
from kismet_table.vision.following.follower import Follower
from kismet_table.vision.following.scorer import Scorers
from training.play.composer import LOOK_UP, Action, Played
from training.play.evenings import EVENINGS_OF_A_GAME, Evening

LATE_BOXES = 7  # one turn of three rolls in so many is scored only after the next player has thrown


class Fault(StrEnum):
    QUESTION = "questions, warnings at the box, or throws still waiting"
    MISCOUNT = "right dice on the wrong roll, and sure of it"
    WRONG_ROLL = "wrong or missing rolls with no question"
    WRONG_SCORE = "wrong scores"


@dataclass
class PlayedTurn:
    seed: int
    camera: str
    actions: set[Action] = field(default_factory=set)
    faults: list[tuple[Fault, str]] = field(default_factory=list)  # each with its particulars
    delays: list[float] = field(default_factory=list)  # from rest until a roll was shown
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def is_misscored(self) -> bool:
        return any(fault is Fault.WRONG_SCORE for fault, _ in self.faults)


class Players:
    """They look at the page after each throw and before the next, and put right whatever needs it.

    Careless ones look only to tap the box, and never check the dice that they score.
    """

    def __init__(self, evening: Evening, scorers: Scorers | None = None, *, careless: bool = False) -> None:
        self._evening, self._scorers, self._careless = evening, scorers, careless
        self._play = Play(Log.begin(Start((Seat(1, "Ann"), Seat(2, "Bo")))))
        self._follower = Follower(scorers)
        self._sightings, self._now = list(reversed(evening.sightings)), 0.0
        self._shown: list[tuple[float, Faces]] = []

    def play(self) -> Iterator[PlayedTurn]:
        rolls = [each for each in self._evening.played if each.roll]
        if self._evening.seed % EVENINGS_OF_A_GAME:  # what came before the first throw is not of this game
            fresh = self._play
            self._watch(rolls[0].throw.release - 0.1)
            self._play = fresh
        for number in sorted({each.turn for each in rolls}):
            own = [each for each in rolls if each.turn == number]
            turn = PlayedTurn(self._evening.seed, self._evening.camera)
            turn.actions.update(*(each.actions for each in own))
            for before, played in zip([None, *own], own, strict=False):
                self._before_throw(turn, before, played)
                self._after_throw(turn, played, last=played is own[-1])
            following = next((each for each in rolls if each.turn > number), None)
            late = own[-1].roll == ROLLS_PER_TURN and (self._evening.seed + number) % LATE_BOXES == 0
            if late and following and self._was_watched(following):
                self._watch(following.throw.rest + LOOK_UP / 2)
                self._mend(turn, own[-1], last=True, waiting=True)
            self._tap(taps.FillBox(self._play.game.current.card.fillable[0]))
            yield turn

    def _before_throw(self, turn: PlayedTurn, before: Played | None, played: Played) -> None:
        if self._now >= played.throw.release:
            return
        self._watch(played.throw.release - 0.1)
        if self._careless or (before and not self._was_watched(before, until=self._now)):
            return
        self._mend(turn, before)
        if before and played.tapped and self._play.game.can_roll:
            self._play = rolling.holding(self._play, tuple(self._play.places_of(played.tapped, set())))

    def _after_throw(self, turn: PlayedTurn, played: Played, last: bool) -> None:
        true = played.throw
        returns = (each.end for each in self._evening.outages if last and each.start < true.rest + LOOK_UP)
        self._watch(max([true.rest, *returns]) + LOOK_UP)
        turn.counts["throws"] += 1
        if self._was_watched(played):
            times = [time for time, faces in self._shown if faces == true.faces and time > true.release]
            turn.delays += [time - true.rest for time in times[:1]]
        if last or (self._was_watched(played) and not self._careless):
            self._mend(turn, played, last)
            turn.counts["unsure counts"] += self._play.pending.roll_unsure

    def _was_watched(self, played: Played, until: float = 0.0) -> bool:
        start, end = played.throw.release, max(played.throw.rest + LOOK_UP, until)
        return not any(each.start < end and each.end > start for each in self._evening.outages)

    def _watch(self, until: float) -> None:
        while self._sightings and self._sightings[-1].time <= until:
            seen = self._sightings.pop()
            if any(each.restart and self._now < each.end <= seen.time for each in self._evening.outages):
                saved = msgspec.json.decode(msgspec.json.encode(self._play.pending), type=Pending)
                self._follower, self._play = Follower(self._scorers), self._play.with_pending(saved)
            self._now = seen.time
            if landing := self._follower.observe(seen):
                play, _ = throws.offer(self._play, landing, seen.time, None)
                if play.game.rolls != self._play.game.rolls:
                    self._shown.append((seen.time, ascending(play.game.faces)))
                self._play = play.as_one_move_since(self._play)

    def _mend(
        self, turn: PlayedTurn, played: Played | None, last: bool = False, waiting: bool = False
    ) -> None:
        """Leaves the page at this roll, or before the first, and notes what that took."""
        roll, faces = (played.roll, played.throw.faces) if played else (0, ())
        play, question = self._play, question_view(self._play)
        right = ascending(play.game.faces) == faces
        counted = play.game.roll == roll or play.pending.roll_unsure or self._careless
        if question or (play.pending.queue and not waiting) or self._is_warned(last, right):
            fault = Fault.QUESTION
        elif not right:
            fault = Fault.WRONG_SCORE if last and play.game.rolls else Fault.WRONG_ROLL
        elif not counted:
            fault = Fault.MISCOUNT
        else:
            return
        asked = question and (*question.reasons, question.choices[0].faces)
        shown = f"{play.game.roll} {play.game.faces}"
        turn.faults.append((fault, f"{self._now:.1f} s: roll {roll} {faces}, shown {shown} {asked}"))
        if not waiting:
            self._tap(taps.Discard())
        if question:
            thrown = faces and (not right or play.game.roll < roll)
            self._tap(taps.Answer(question.id, faces) if thrown else taps.Dismiss(question.id))
        if ascending(self._play.game.faces) != faces:
            self._tap(taps.SetDice(faces) if faces else taps.Recount(0))
        if self._play.game.roll != roll and faces:
            self._tap(taps.Recount(roll))

    def _is_warned(self, last: bool, right: bool) -> bool:
        """The page offers other dice, or asks before it fills the box."""
        follower, play = self._follower, self._play
        if last and throws.may_be_the_next_players(play):
            return True
        if follower.all_in_view and follower.landing and throws.not_shown(play, follower.landing):
            return last or not right
        return last and follower.may_have_missed_a_throw and throws.awaits_a_throw(play)

    def _tap(self, tap: taps.Tap) -> None:
        self._play = taps.tapped(self._play, tap).as_one_move_since(self._play)


def turns_of(
    evenings: Iterable[Evening], scorers: Scorers | None = None, *, careless: bool = False
) -> list[PlayedTurn]:
    return [turn for evening in evenings for turn in Players(evening, scorers, careless=careless).play()]

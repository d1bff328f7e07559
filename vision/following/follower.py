"""Sightings in, landings out. It tells of a throw as soon as it can, and again whenever it knows better."""

import math
from dataclasses import replace
from enum import StrEnum

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import MAYBE, Landing
from kismet_table.vision.following.account import Account
from kismet_table.vision.following.association import Assignment, associate
from kismet_table.vision.following.holds import likeliest_hold
from kismet_table.vision.following.motion import BLINK, Motion
from kismet_table.vision.following.report import LAST_CALL, gist, landing_of
from kismet_table.vision.following.scorer import Scorers, fitted
from kismet_table.vision.following.sighting import Sighting
from kismet_table.vision.following.tracks import LEGIBLE, Track, Tracker

# In seconds since the last die came.
PATIENCE = 0.45  # after which five dice are told of, however doubtful
HALF_SEEN = 0.6  # and fewer, which may be all that will come

AT_ONCE = 0.95  # the chance of a throw, of a die and of its face, for it to be told at once


class Activity(StrEnum):
    WAITING = "waiting"
    MOVING = "moving"
    READING = "reading"


class Follower:
    def __init__(self, scorers: Scorers | None = None) -> None:
        self._scorers, self._tracker = scorers or fitted(), Tracker()
        self.account = Account.of_unseen_dice()
        self.landing: Landing | None = None  # the latest that was told
        self._arrivals: list[Track] = []  # the tracks that are not in the account yet
        self._readings: object = None  # of the account's dice, in the frame before
        self._weighing = False
        self._unexplained = False  # a die has come to rest since the latest throw was told

    @property
    def _motion(self) -> Motion:
        return self._tracker.motion

    @property
    def _now(self) -> float:
        return self._motion.seen.time

    @property
    def activity(self) -> Activity:
        if self._weighing:
            return Activity.READING
        return Activity.MOVING if self._now - self._motion.moved_at < BLINK else Activity.WAITING

    @property
    def all_in_view(self) -> bool:
        """The latest landing is five clear dice, which all lie there now."""
        shown = self.account.shown
        clear = sum(each.last_seen == self._now and not each.die.doubt for each in shown)
        return clear == len(shown) == DICE and not self._weighing

    @property
    def may_have_missed_a_throw(self) -> bool:
        """Dice have come since the latest landing, or left unwatched, and the five are not there to read."""
        last_whole = min((each.last_seen for each in self.account.shown), default=-math.inf)
        return self._weighing or self._unexplained or last_whole < self._motion.outage[1]

    def observe(self, seen: Sighting) -> Landing | None:
        """A landing whenever the account of the latest throw has changed."""
        born = self._tracker.update(seen)
        lasting = (each for each in self._arrivals if each.seen_for >= BLINK and each.is_die)
        # Before these dice can be picked up and come again, they must be in the account.
        leaving = any(each.gone or (born and each.last_seen < seen.time) for each in lasting)
        landing = self._weigh(last_chance=True) if leaving else None
        self._arrivals = [each for each in self._arrivals if not each.gone] + born
        readings = [(each.face, each.die.doubt, each.gone) for each in self.account.shown]
        changed, self._readings = readings != self._readings, readings
        landing = (self._weigh() if self._arrivals or changed or self._is_open() else None) or landing
        told = landing and landing.is_likely and Doubt.UNFINISHED not in landing.doubts
        came = any(each.die.confidence >= LEGIBLE for each in born)
        self._unexplained = (self._unexplained or came) and not (told or self.all_in_view)
        return landing

    def finish(self) -> Landing | None:
        """Whatever is still being weighed, as no more frames will come."""
        unfinished = self.landing and Doubt.UNFINISHED in self.landing.doubts
        return self._weigh(last_chance=True, at_the_end=True) if self._weighing or unfinished else None

    def as_found(self) -> None:
        """The dice will be told of again, as lying there and not as thrown."""
        account, self._readings = self.account, None
        self.account = Account((*account.shown, *account.keepers), landed=account.landed, hold=account.hold)

    def _is_open(self) -> bool:
        """The passing of time may yet change what there is to tell."""
        told = self._told(self.account)
        settled = told and not told.doubts and self.account.hold.is_sure
        return not settled and any(self._now - each.since < LAST_CALL + 1 for each in self.account.dice)

    def _told(self, account: Account) -> Landing | None:
        return self.landing if self.landing and self.landing.number == account.number else None

    def _weigh(self, last_chance: bool = False, at_the_end: bool = False) -> Landing | None:
        assignment = associate(self._dice_that_came(), self.account, self._motion, self._scorers.move)
        account = self._with_hold(self._after(assignment), anew=bool(assignment.tracks))
        came = max((each.since for each in (*account.thrown, *assignment.tracks)), default=-math.inf)
        waited = math.inf if at_the_end else self._now - came
        landing = landing_of(account, assignment, self._motion, self._has_stray(account), waited)
        plain = self._is_plain(account, landing, waited)
        all_there = len(account.shown) >= DICE and all(each.last_seen == self._now for each in account.shown)
        if plain or last_chance or waited >= (PATIENCE if all_there else HALF_SEEN):
            self._commit(account, assignment)
        elif assignment.tracks:
            self._weighing = bool(assignment.thrown)
            return None
        self._weighing = account.is_plain_throw and not self._told(account)
        patience = PATIENCE if len(account.shown) >= DICE or account.hold.is_sure else HALF_SEEN
        if (plain or waited >= patience) and self._is_news(account, landing):
            self.landing, self._weighing = landing, False
            return landing
        return None

    def _is_news(self, account: Account, landing: Landing) -> bool:
        shown, told = account.shown, self._told(account)
        if not shown or (told and gist(told) == gist(landing)):
            return False
        grew = told is None or sum(not die.kept for die in told.dice) < len(account.thrown)
        if not grew and any(each.gone for each in shown):
            return False  # the players have gone on, and what is left in view says nothing of this throw
        # Dice that were perhaps only moved matter once they may be a whole throw.
        whole = len(shown) >= DICE or account.chance * account.hold.whole >= MAYBE
        return whole or account.is_found or account.is_plain_throw

    def _has_stray(self, account: Account) -> bool:
        """Something like a die cannot be read, and has been there since the throw."""
        unread = any(not each.is_die and each.last_seen == self._now for each in self._arrivals)
        told = self._told(account)
        return (unread or self._motion.seen.stray) and (told is None or Doubt.STRAY in told.doubts)

    def _dice_that_came(self) -> list[Track]:
        """A doubtful one counts only while the five are not all there without it."""
        came = [
            each
            for each in self._arrivals
            if each.is_die and (each.last_seen == self._now or each.seen_for >= BLINK)
        ]
        clear = [each for each in came if not each.die.doubt]
        lying = sum(each.last_seen == self._now for each in self.account.shown)
        for each in came:
            each.surplus |= lying + len(clear) >= DICE
        came = [each for each in came if each in clear or not each.surplus]
        return came if sum(not each.gone for each in self.account.shown) + len(came) <= DICE else clear

    def _after(self, assignment: Assignment) -> Account:
        account = self.account
        for new, old in assignment.moved.items():
            account = account.moved(old, new)
        # Something doubtful was never a die if it vanishes with no hand near, or lies beside five clear ones.
        account = account.without(
            [each for each in account.thrown if each.gone and each.die.doubt and not each.handled]
        )
        account = account.after(assignment.thrown) if assignment.thrown else account
        doubtful = [each for each in account.shown if each.die.doubt]
        return account.without(doubtful) if len(account.shown) - len(doubtful) == DICE else account

    def _with_hold(self, account: Account, anew: bool) -> Account:
        """An unsure hold is weighed again as time passes, until a die is picked up."""
        if not account.thrown:
            return account
        open_ = not account.hold.is_sure and self._now - account.landed < LAST_CALL + BLINK
        short = len(account.shown) + len(account.keepers) < DICE
        changed = anew and (account.thrown != self.account.thrown or account.absent != self.account.absent)
        if (
            len(account.shown) >= DICE
            or short
            or changed
            or (open_ and not any(each.gone for each in account.shown))
        ):
            return replace(account, hold=likeliest_hold(account, self._motion, self._scorers.hold))
        return account

    def _is_plain(self, account: Account, landing: Landing, waited: float) -> bool:
        """Nothing suggests that a sixth die is coming, or that another look would show another face."""
        doubted = len(landing.dice) != DICE or landing.doubts or any(die.doubt for die in landing.dice)
        if doubted or min(account.chance, account.hold.whole) < AT_ONCE:
            return False
        seen = self._motion.seen
        clear = all(each.die.confidence >= AT_ONCE or each.seen_for >= BLINK for each in account.thrown)
        there = all(each.last_seen == seen.time or each.seen_for >= BLINK for each in account.shown)
        in_a_palm = all(each.is_thrown_again for each in account.thrown)
        return (
            clear and there and not (seen.stray or in_a_palm) and (waited >= BLINK or not seen.rolling.any())
        )

    def _commit(self, account: Account, assignment: Assignment) -> None:
        for new, old in assignment.moved.items():
            new.identity = old.identity
            if new.die.doubt and old.face and not old.die.doubt:  # it is the die that was read clearly
                new.die = replace(old.die, x=new.die.x, y=new.die.y)
        if len(account.shown) >= DICE:
            account = account.without(account.absent)
        self.account = account
        self._arrivals = [each for each in self._arrivals if each not in assignment.tracks]
        if assignment.tracks:
            self._tracker.keep_only([*account.dice, *self._arrivals])

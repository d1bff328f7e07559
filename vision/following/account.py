"""Five dice are conserved: each is one that the latest throw brought, or one of the throw before."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.landing import LIKELY, NEVER_SEEN, SURELY
from kismet_table.vision.following.motion import OUTAGE
from kismet_table.vision.following.tracks import Track, new_id

# Chances. The next die to land puts right a throw that was taken for whole, but nothing mends wrong keepers.
SURE_KEEPERS, WHOLE = 0.85, 0.3
STRAGGLING = 6.0  # seconds for which a throw that seemed whole may still gain a die


@dataclass(frozen=True, slots=True)
class Hold:
    """The likeliest keepers out of view."""

    keepers: tuple[Track, ...] = ()
    chance: float = 1.0  # that these are their faces, if the throw is whole
    whole: float = 1.0  # that no thrown die is still to come or to be seen

    @property
    def is_whole(self) -> bool:
        return self.whole >= WHOLE

    @property
    def is_sure(self) -> bool:
        return self.is_whole and self.chance >= SURE_KEEPERS


@dataclass(frozen=True, slots=True)
class Account:
    """One throw, or with nothing `thrown`, dice that were found lying. Each die is its latest track."""

    earlier: tuple[Track, ...]  # the dice of the throw before
    thrown: tuple[Track, ...] = ()
    began: float = -math.inf  # when its first die landed
    landed: float = -1e6  # and its last
    landed_before: float = -1e6  # the last of the throw before
    replaced: Counter[int] = field(default_factory=Counter)  # the faces that were missing when it began
    guessed: tuple[Track, ...] = ()  # earlier dice that were taken for keepers out of view, but not surely
    hold: Hold = Hold()
    number: int = field(default_factory=new_id)

    @classmethod
    def of_unseen_dice(cls) -> "Account":
        dice = tuple(Track.never_seen() for _ in range(DICE))
        return cls(dice, hold=Hold(dice))

    @property
    def chance(self) -> float:
        """That it was a throw. One new face shows that; without any, the dice must agree on it."""
        chances = [each.thrown for each in self.thrown] or [0]
        return max(chances) if self.has_new_face else fmean(chances)

    @property
    def has_new_face(self) -> bool:
        return bool(Counter(each.face for each in self.thrown) - self.replaced)

    @property
    def is_plain_throw(self) -> bool:
        return self.chance >= (LIKELY if self.has_new_face or len(self.shown) >= DICE else SURELY)

    @property
    def may_be_set_down(self) -> bool:
        """The dice that came may be keepers out of a handful, and if not, the faces have changed."""
        faces, before = (
            sorted(each.face for each in dice) for dice in ((*self.shown, *self.keepers), self.earlier)
        )
        return bool(self.thrown) and not self.has_new_face and self.chance < SURELY and faces != before

    @property
    def dice(self) -> tuple[Track, ...]:
        return self.thrown + self.earlier

    @property
    def shown(self) -> tuple[Track, ...]:
        """The thrown dice, and those that have been seen beside them."""
        return self.thrown + tuple(each for each in self.earlier if each.last_seen >= self.landed)

    @property
    def absent(self) -> tuple[Track, ...]:
        """The others, which are either the thrown dice as they lay before, or keepers out of view."""
        return tuple(each for each in self.earlier if each.last_seen < self.landed)

    @property
    def keepers(self) -> tuple[Track, ...]:
        """Those out of view."""
        return tuple(each for each in self.hold.keepers if each in self.absent)[
            : max(0, DICE - len(self.shown))
        ]

    def moved(self, old: Track, new: Track) -> "Account":
        thrown, earlier = (
            tuple(new if each is old else each for each in dice) for dice in (self.thrown, self.earlier)
        )
        return replace(self, thrown=thrown, earlier=earlier)

    def without(self, unwanted: Sequence[Track]) -> "Account":
        thrown, earlier = (
            tuple(each for each in dice if each not in unwanted) for dice in (self.thrown, self.earlier)
        )
        return replace(self, thrown=thrown, earlier=earlier)

    def after(self, thrown: Sequence[Track]) -> "Account":
        """A throw goes on for as long as dice come and none is picked up."""
        began, landed = thrown[0].since, thrown[-1].since
        missing = [each for each in self.shown if each.last_seen < landed]
        again = [each for each in missing if each in self.thrown and each.is_thrown_again]
        others, room = [each for each in missing if each not in again], DICE - len(self.shown) + len(again)
        # After a throw that was plainly whole, or an outage, dice out of sight have been picked up.
        ended = self.hold.whole >= SURELY or thrown[0].approach.unwatched >= OUTAGE
        only_hidden = len(thrown) <= room and not (ended or any(each.gone for each in others))
        awaited = began - self.landed < STRAGGLING or (room and not self.hold.is_sure) or again
        if self.is_plain_throw and awaited and (only_hidden or not others):
            rest = self.without(again)
            # A die that a hand hides just now has been seen beside the others, and stays among them.
            landed = min([landed, *(each.last_seen for each in others)])
            return replace(rest, thrown=(*rest.thrown, *thrown), landed=landed)
        # What lay still while five others were thrown is a spare.
        known = self.thrown if len(self.thrown) >= DICE else (*self.shown, *self.keepers)
        unseen = (Track.never_seen() for _ in range(DICE - len(known)))
        guessed = tuple(each for each in self.keepers if each in self.guessed or not self.hold.is_sure)
        replaced = Counter(each.face for each in known if each.last_seen < landed)
        return Account((*known, *unseen), tuple(thrown), began, landed, self.landed, replaced, guessed)

    @property
    def is_found(self) -> bool:
        """Nobody has seen these dice thrown."""
        return not self.thrown and any(each.face != NEVER_SEEN for each in self.earlier)

"""What lies beside the game: throws that are not rolls yet, open doubts, and the dice tapped as held."""

from dataclasses import dataclass, replace

from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing
from kismet_table.engine.game.throw import Throw


@dataclass(frozen=True, slots=True)
class Queued:
    """One throw, as one station saw it or as both did."""

    id: int  # an answer names it, and so cannot land on a later throw
    throw: Throw
    rival: Throw | None = None  # another reading, where the two disagree
    next_turn: bool = False  # it waits for a fresh turn, even if this one has a roll left
    # Until the throw is rolled, the roll before it may yet be corrected. It is then made anew from this.
    seen: Landing | None = None
    skipped: int = 0  # unanswered throws whose place it has taken, and which count as rolls
    player: int | None = None  # whose roll it was, before an undo

    @property
    def sure(self) -> bool:
        return self.throw.sure and self.rival is None

    @property
    def has_keepers(self) -> bool:
        return bool(self.throw.kept) and Doubt.TOO_FEW not in self.throw.doubts

    @property
    def is_unfinished(self) -> bool:
        """More dice may yet land, so it is too soon to ask."""
        return Doubt.UNFINISHED in self.throw.doubts

    def doubting(self, doubt: Doubt) -> "Queued":
        return replace(
            self, throw=replace(self.throw, doubts=tuple(dict.fromkeys((*self.throw.doubts, doubt))))
        )


@dataclass(frozen=True, slots=True)
class Pending:
    """Saved games hold this, so a field may be added or dropped but never given another meaning."""

    queue: tuple[Queued, ...] = ()  # oldest first; every throw of a station passes through it
    disputed: Queued | None = None  # the latest roll, with a `rival` reading that came after it
    undone: tuple[Throw, ...] = ()  # rolls just undone, which wait again if the score before them goes too
    held: tuple[int, ...] = ()  # indexes the dice that are shown
    last_id: int = 0
    seen: Landing | None = None  # of the latest roll, with a die for each place
    taken: Landing | None = None  # the latest that was queued or revised, whatever became of it
    left_lying: tuple[int, ...] = ()  # the identities of the dice that were last scored
    # The dice are right, but which roll they are is a guess.
    maybe_later: bool = False  # a throw may have gone uncounted
    maybe_earlier: bool = False  # what was counted may have been no throw

    @property
    def roll_unsure(self) -> bool:
        return self.maybe_later or self.maybe_earlier

    def sure_of_roll(self) -> "Pending":
        return replace(self, maybe_later=False, maybe_earlier=False)

    @property
    def remembered(self) -> tuple[int, ...]:
        """Indexes the dice that are shown, but lie out of view."""
        return tuple(place for place, die in enumerate(self.seen.dice if self.seen else ()) if die.remembered)

    def queued(self, throw: Throw) -> tuple["Pending", Queued]:
        """A place in the queue with an id of its own, and what is pending once that id is used."""
        return replace(self, last_id=self.last_id + 1), Queued(self.last_id + 1, throw)

    def without(self, queued: Queued) -> "Pending":
        """Where the first throw of a turn goes, the one after it becomes the first."""
        place = self.queue.index(queued)
        after = self.queue[place + 1 :]
        return replace(self, queue=self.queue[:place] + (for_next_turn(after) if queued.next_turn else after))

    def swapped(self, old: Queued, new: Queued) -> "Pending":
        return replace(self, queue=tuple(new if each == old else each for each in self.queue))


def for_next_turn(queue: tuple[Queued, ...], next_turn: bool = True) -> tuple[Queued, ...]:
    """The same throws, with the first marked as beginning a turn, or as not."""
    return tuple(replace(first, next_turn=next_turn) for first in queue[:1]) + queue[1:]

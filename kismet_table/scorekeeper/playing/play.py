"""A game in play: its log, and what is pending beside it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.landing import SeenDie
from kismet_table.engine.game.log import Log, Step
from kismet_table.engine.game.moves import Entry, Roll, Score, SetRollCount, Undo
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.playing.pending import Pending, Queued

SEEN_SOURCES = (Source.CAMERA, Source.PHOTO, Source.TRAY)  # of dice that were thrown on the table


@dataclass(frozen=True, slots=True)
class Play:
    log: Log
    pending: Pending = field(default_factory=Pending)
    caused: frozenset[int] = frozenset()  # positions of entries that are undone with the one before them

    @classmethod
    def replay(cls, moves: Iterable[Sequence[Entry]], pending: Pending) -> "Play":
        """From the entries of each move, the start being the first."""
        entries: list[Entry] = []
        caused: set[int] = set()
        for move in moves:
            if len(move) > 1:
                caused.update(_caused(move, len(entries)))
            entries += move
        return cls(Log.replay(entries), pending, frozenset(caused))

    @property
    def game(self) -> Game:
        return self.log.game

    @property
    def due(self) -> Queued | None:
        """The first throw of the queue, if it may be a roll of the player to move."""
        if not self.pending.queue or self.game.over or self.game.current.computer:
            return None
        first = self.pending.queue[0]
        # Keepers never begin a turn, but a die that landed on its old face can pass for one.
        goes_on = first.seen and (self.pending.maybe_earlier or not first.seen.is_a_handful)
        if not (self.game.can_roll or (first.has_keepers and goes_on)):
            return None
        return None if first.next_turn and self.game.roll else first

    @property
    def asked(self) -> Queued | None:
        """The throw that must be confirmed before it is rolled."""
        due = self.due
        return due if due and not (due.sure or due.is_unfinished) else None

    @property
    def known_dice(self) -> tuple[SeenDie, ...]:
        """The dice of the latest roll as their station knows them, with the faces that the game has."""
        seen = self.pending.seen
        return (
            tuple(die.showing(face) for die, face in zip(seen.dice, self.game.faces, strict=False))
            if seen
            else ()
        )

    @property
    def held_faces(self) -> Faces:
        return tuple(self.game.faces[die] for die in self.pending.held)

    @property
    def kept_dice(self) -> set[int]:
        """The places of the dice that were not thrown in the latest roll."""
        *earlier, roll = self.game.rolls
        unchanged = {
            die for die, face in enumerate(earlier[-1].faces if earlier else ()) if roll.faces[die] == face
        }
        return self.places_of(roll.kept or (), first=set(self.pending.held) | unchanged)

    def places_of(self, wanted: Faces, first: set[int]) -> set[int]:
        """Of dice that show the wanted faces. Where several do, those in `first` are picked."""
        faces, left, picked = self.game.faces, Counter(wanted), set()
        for die in sorted(range(len(faces)), key=lambda die: die not in first):
            if left[faces[die]]:
                left[faces[die]] -= 1
                picked.add(die)
        return picked

    @property
    def rolls_as_read(self) -> list[Faces]:
        """This turn's rolls as they were before any correction."""
        read: list[Faces] = []
        for step in self.log.steps:
            if isinstance(step.move, Roll):
                read.append(step.move.faces)
            elif isinstance(step.move, SetRollCount):  # the latest roll stays, and some before it may go
                read[len(step.after.rolls) - 1 :] = read[-1:]
            del read[len(step.after.rolls) :]
        return read

    @property
    def can_pass_on(self) -> bool:
        """Might the latest roll really be the next player's first?"""
        rolls = self.game.rolls
        return len(rolls) > 1 and rolls[-1].source in SEEN_SOURCES and self.game.next_player is not None

    @property
    def last_move(self) -> tuple[Step, ...]:
        """What Undo would take back: a person's move, all that it caused, and what computers did since."""
        steps = self.log.steps
        for first in reversed(range(len(steps))):
            step = steps[first]
            by_computer = step.before.current.computer and isinstance(step.move, Roll | Score)
            if not (by_computer or step.position in self.caused):
                return steps[first:]
        return ()

    def entries_since(self, earlier: "Play") -> tuple[Entry, ...]:
        return self.log.entries[len(earlier.log.entries) :]

    def after(self, entry: Entry) -> "Play":
        """With one more entry, and without whatever was pending about dice that it takes away."""
        log, pending = self.log.after(entry), self.pending
        if isinstance(entry, Score) and not self.game.current.computer:
            pending = replace(
                pending, left_lying=tuple(die.identity for die in self.known_dice if die.identity)
            )
        if log.game.rolls != self.game.rolls:
            pending = replace(pending, disputed=None)
        if len(log.game.rolls) != len(self.game.rolls):
            pending = replace(
                pending, held=(), seen=pending.seen if isinstance(entry, SetRollCount) else None
            )
        if not log.game.rolls or log.game.turn != self.game.turn:
            pending = pending.sure_of_roll()
        if not isinstance(entry, Undo):
            pending = replace(pending, undone=())
        return replace(self, log=log, pending=pending)

    def with_roll(self, roll: Roll) -> "Play | None":
        """The latest roll, written again so that one undo still takes it back. None after another move."""
        if not isinstance(self.log.steps[-1].move, Roll):
            return None
        return self.after(Undo()).after(roll).with_pending(self.pending)

    def with_pending(self, pending: Pending) -> "Play":
        return replace(self, pending=pending)

    def as_one_move_since(self, earlier: "Play") -> "Play":
        caused = _caused(self.entries_since(earlier), len(earlier.log.entries))
        return replace(self, caused=self.caused.union(caused))


def _caused(move: Sequence[Entry], position: int) -> range:
    # Rolls that merely queued behind a roll are throws in their own right, and are undone one by one.
    if not move or isinstance(move[0], Roll | Undo):
        return range(0)
    return range(position + 1, position + len(move))

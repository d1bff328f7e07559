"""A roll as it stands in a turn, after any corrections."""

from dataclasses import dataclass, replace

from engine.dice import DICE, Faces, ascending, is_among
from engine.moves import Roll
from engine.throw import Source


@dataclass(frozen=True, slots=True)
class TurnRoll:
    number: int  # 1 to 3; a turn may lack a number, where the count was put right
    faces: Faces
    kept: Faces | None  # ascending; None is unknown
    source: Source
    runners_up: tuple[int | None, ...]  # one for each die

    @classmethod
    def of(cls, roll: Roll, number: int) -> "TurnRoll":
        kept = None if roll.kept is None else ascending(roll.kept)
        # A die that the last player left lying is not a hold.
        kept = () if number == 1 else kept
        return cls(number, roll.faces, kept, roll.source, roll.runners_up or (None,) * DICE)

    def corrected(self, faces: Faces) -> "TurnRoll":
        """A changed die offers its old face first, and a changed keeper puts the hold in doubt."""
        runners_up = tuple(
            runner_up if old == new else old
            for old, new, runner_up in zip(self.faces, faces, self.runners_up, strict=True)
        )
        hold_stands = self.kept is not None and is_among(self.kept, faces)
        return replace(self, faces=faces, kept=self.kept if hold_stands else None, runners_up=runners_up)

    def renumbered(self, number: int) -> "TurnRoll":
        return replace(self, number=number, kept=() if number == 1 else None)

    def hold_from(self, earlier: "TurnRoll") -> Faces | None:
        """The hold that led from the earlier roll to this one, if it was seen and fits both."""
        if self.number != earlier.number + 1 or self.kept is None:
            return None
        return self.kept if len(self.kept) < DICE and is_among(self.kept, earlier.faces) else None

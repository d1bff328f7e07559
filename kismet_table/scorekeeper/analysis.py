"""What the coach has to say about one moment of a game. The slow parts are filled in later."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kismet_table.engine.coach.advice import Advice, Slip, advise, slip_in
from kismet_table.engine.coach.chances import Prospect, chances
from kismet_table.engine.coach.race import plays_to_win
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.log import Step
from kismet_table.engine.solver.solution import Solution


@dataclass(frozen=True, slots=True)
class Analysis:
    game: Game
    best: int | None = None  # a solo player's total to beat
    shows_chances: bool = True
    watched: Step | None = None  # the latest move, if its player wants to hear of slips
    advice: Advice | None = None
    # Until they are worked out, these two are those of the move before, so that the page does not blink.
    slip: Slip | None = None
    prospects: Mapping[int, Prospect] = field(default_factory=dict)  # by player
    has_advice: bool = False  # or needs none, as before a roll
    complete: bool = False

    @property
    def advised(self) -> Faces | None:
        """The best hold, unless the best move is to score."""
        return self.advice.options[0].hold if self.advice else None

    @property
    def is_quick(self) -> bool:
        """Can a move's answer wait for the advice? Playing to win needs every rival's forecast first."""
        games = [self.game, self.watched.before] if self.watched else [self.game]
        return not any(plays_to_win(game, self.best) for game in games)

    def is_about(self, other: "Analysis") -> bool:
        """The same question, whichever of the two has more of the answer."""
        same_game = self.game is other.game and self.watched is other.watched
        return same_game and (self.best, self.shows_chances) == (other.best, other.shows_chances)

    def following(self, earlier: "Analysis | None") -> "Analysis":
        """With whatever still serves of the analysis that was shown before."""
        if earlier is None or earlier.is_about(self):
            return earlier or self
        return replace(
            self,
            slip=earlier.slip if earlier.watched is self.watched else None,
            prospects=earlier.prospects if earlier.shows_chances == self.shows_chances else {},
        )

    def with_advice(self, solution: Solution) -> "Analysis":
        if self.has_advice:
            return self
        advice = advise(solution, self.game, self.best, self.shows_chances) if self.game.rolls else None
        slip = slip_in(solution, self.watched, self.best, self.shows_chances) if self.watched else None
        return replace(self, advice=advice, slip=slip, has_advice=True)

    def with_prospects(self, solution: Solution) -> "Analysis":
        prospects = {
            each.player: each if self.shows_chances else replace(each, chance=None)
            for each in chances(solution, self.game, self.best)
        }
        return replace(self, prospects=prospects, complete=True)

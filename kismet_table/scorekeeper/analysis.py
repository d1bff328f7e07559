"""What the coach has to say about one moment of a game. The slow parts are filled in later."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from kismet_table.engine.coach.advice import coach, plays_to_win
from kismet_table.engine.coach.chances import Prospect, chance_to_beat, chances
from kismet_table.engine.coach.reasons import Advice
from kismet_table.engine.game.dice import Faces, ascending
from kismet_table.engine.game.game import Game
from kismet_table.engine.solver.solution import Solution
from kismet_table.scorekeeper.views.values import View


@dataclass(frozen=True, slots=True)
class Analysis:
    game: Game
    best: int | None = None  # a solo player's total to beat
    advice: Advice | None = None
    # By player. Until `complete`, they are those of the move before, so that the page does not blink.
    prospects: Mapping[int, Prospect] = field(default_factory=dict)
    complete: bool = False

    @property
    def advised(self) -> Faces | None:
        """The best hold, unless the best move is to score."""
        return self.advice.options[0].option.hold if self.advice else None

    @property
    def is_quick(self) -> bool:
        """Can a move's answer wait for the advice? Playing to win needs every rival's forecast first."""
        return not plays_to_win(self.game, self.best)

    def with_advice(self, solution: Solution) -> "Analysis":
        return self if self.advice else replace(self, advice=coach(solution, self.game, self.best))

    def with_prospects(self, solution: Solution) -> "Analysis":
        prospects = chances(solution, self.game)
        if self.best is not None:
            prospects = (replace(prospects[0], chance=chance_to_beat(solution, self.game, self.best)),)
        return replace(self, prospects={each.player: each for each in prospects}, complete=True)

    def advice_view(self, held: Faces) -> View | None:
        """With the option for the dice that are tapped as held."""
        if self.advice is None:
            return None
        view = self.advice.as_json()
        tapped = (
            option for option in view["options"] if held and option.get("hold") == list(ascending(held))
        )
        return {**view, "held": next(tapped, None)}

"""Decides, over several throws, whether pip color can be trusted as a check on the face."""

from collections import deque
from collections.abc import Iterable

from kismet_table.engine.game.dice import Color, color_of
from kismet_table.engine.game.doubts import Doubt
from kismet_table.vision.reading import Die

REMEMBERED = 30  # dice, so that a family that changes sets is followed
FEWEST = 6  # dice with a colored face: about two throws of five
AGREEMENT = 0.75
MOST_OVERRULED = 3


class ColorCheck:
    def __init__(self) -> None:
        self._fits: deque[bool] = deque(maxlen=REMEMBERED)
        self._overruled = 0

    @property
    def given_up(self) -> bool:
        """The players have said too often that a doubted die was right."""
        return self._overruled >= MOST_OVERRULED

    @property
    def kismet_set(self) -> bool | None:
        """Whether to doubt a die for its color. None until enough dice have been seen."""
        if self.given_up:
            return False
        if len(self._fits) < FEWEST:
            return None
        return sum(self._fits) >= AGREEMENT * len(self._fits)

    def note(self, thrown: Iterable[Die]) -> None:
        for die in thrown:
            # Black ones and sixes say nothing: most other sets have them too.
            if die.doubt in (None, Doubt.COLOR) and color_of(die.face) is not Color.BLACK:
                self._fits.append(die.color is color_of(die.face))

    def overrule(self) -> None:
        self._overruled += 1

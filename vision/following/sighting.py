"""What one frame says, as the follower takes it."""

from dataclasses import dataclass

from kismet_table.vision.reading import Reading

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Motion:
    """What changed since the frame before."""

    rolling: tuple[Point, ...] = ()  # things the size of a die that move with no hand near them
    reaching: bool = False  # something larger moves: a hand, a cup, a shadow or the whole picture

    @property
    def calm(self) -> bool:
        return not (self.rolling or self.reaching)


@dataclass(frozen=True, slots=True)
class Sighting:
    time: float  # seconds
    reading: Reading
    motion: Motion
    covered: bool = False  # something large lies still over the table, and may be hiding dice

"""The physical facts of one throw, before any keepers out of view are joined to it."""

from dataclasses import dataclass

from kismet_table.vision.reading import Die


@dataclass(frozen=True, slots=True)
class Departure:
    """A die of the roll before that is no longer in view: it was either thrown or set aside."""

    die: Die
    time: float  # when it was last seen
    kept_before: bool = False  # it was out of view for the throw before, too


@dataclass(frozen=True, slots=True)
class Landing:
    thrown: tuple[Die, ...]
    kept: tuple[Die, ...] = ()  # in view, and not thrown
    departures: tuple[Departure, ...] = ()  # earliest first
    doubts: tuple[str, ...] = ()  # those that belong to no single die
    amends: bool = False  # a better look at the landing before, which was in doubt; nothing was thrown
    seen_at: float = 0.0  # the time of the last frame that showed all the thrown dice

    @property
    def dice(self) -> tuple[Die, ...]:
        return self.kept + self.thrown

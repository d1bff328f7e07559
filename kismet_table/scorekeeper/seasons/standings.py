"""Each person's games, wins and scores, and how any two have fared against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from kismet_table.scorekeeper.storage.results import SeatResult, Summary


@dataclass(slots=True)
class Tally:
    games: int = 0
    contests: int = 0  # the games that were not solo
    wins: int = 0
    kismets: int = 0
    streak: int = 0  # of wins, up to the latest contest
    longest_streak: int = 0
    totals: list[int] = field(default_factory=list)  # of the games that were played out
    solo_totals: list[int] = field(default_factory=list)

    @property
    def share(self) -> float | None:
        return round(self.wins / self.contests, 4) if self.contests else None

    @property
    def average(self) -> float | None:
        return round(sum(self.totals) / len(self.totals), 1) if self.totals else None


class HeadToHead(NamedTuple):
    """The one who is ahead comes first."""

    people: tuple[str, str]
    wins: tuple[int, int]
    ties: int


def cards_of(game: Summary) -> dict[str, SeatResult]:
    """By person: of those who stayed to the end."""
    return {each.person: each for each in game.results if each.person and not (each.left or each.twin)}


def played_out(game: Summary) -> bool:
    """Only such totals can be compared: all boxes were filled, and no on-screen throw was taken back."""
    return not (game.early or game.rethrown)


def tallies(games: Iterable[Summary]) -> dict[str, Tally]:
    by_person: dict[str, Tally] = defaultdict(Tally)
    for game in games:
        is_solo, is_played_out = len(game.results) == 1, played_out(game)
        for person, card in cards_of(game).items():
            tally = by_person[person]
            tally.games += 1
            tally.kismets += card.kismets or 0  # paper does not tell
            if is_played_out:
                tally.totals.append(card.total)
                if is_solo:
                    tally.solo_totals.append(card.total)
            if not is_solo:
                tally.contests += 1
                tally.wins += card.won
                tally.streak = tally.streak + 1 if card.won else 0
                tally.longest_streak = max(tally.longest_streak, tally.streak)
    return dict(by_person)


def head_to_head(games: Iterable[Summary]) -> list[HeadToHead]:
    """Whoever has the higher total beats the other, whoever won. Those who have met most come first."""
    beaten: Counter[tuple[str, str]] = Counter()
    tied: Counter[tuple[str, str]] = Counter()
    for game in games:
        ranked = sorted([(-card.total, person) for person, card in cards_of(game).items()])
        for (total, one), (other_total, other) in combinations(ranked, 2):
            (tied if total == other_total else beaten)[one, other] += 1
    meetings = []
    for pair in sorted({(min(pair), max(pair)) for pair in (*beaten, *tied)}):
        one, other = pair if beaten[pair] >= beaten[pair[::-1]] else pair[::-1]
        meetings.append(HeadToHead((one, other), (beaten[one, other], beaten[other, one]), tied[pair]))
    return sorted(meetings, key=lambda each: -sum(each.wins) - each.ties)

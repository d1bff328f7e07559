"""The record book. A score is only ever compared with those made under the same rules and kind of dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from kismet_table.scorekeeper.seasons.standings import cards_of, played_out
from kismet_table.scorekeeper.storage.results import SeatResult, Summary

SHORTEST_STREAK = 2


class Feat(StrEnum):
    HIGHEST = "highest"
    MARGIN = "margin"
    STREAK = "streak"
    KISMETS = "kismets"
    HIGHEST_LOSS = "highest_loss"
    LOWEST_WIN = "lowest_win"


class Mark(NamedTuple):
    """A record stays with the game that set it until it is beaten."""

    figure: int
    holders: list[str]
    game: Summary
    beaten: int | None  # the record before that game


class Conditions(NamedTuple):
    rules: tuple[str, ...]
    virtual: bool

    def hold_in(self, game: Summary) -> bool:
        """A paper game seldom names its house rules, and is then taken to have had these."""
        has_rules = game.house_rules == self.rules or (game.paper and not game.house_rules)
        return has_rules and game.virtual == self.virtual


def usual_conditions(games: Sequence[Summary]) -> Conditions:
    """Real dice, if any game had them, and the rules that were played most; among equals, the latest."""
    virtual = all(game.virtual for game in games)
    played = Counter(
        game.house_rules
        for game in reversed(games)
        if game.virtual == virtual and (game.house_rules or not game.paper)
    )
    return Conditions(played.most_common(1)[0][0] if played else (), virtual)


def record_book(games: Sequence[Summary], conditions: Conditions) -> dict[Feat, Mark]:
    book: dict[Feat, Mark] = {}
    streaks: dict[str, int] = {}
    for game in games:
        cards = cards_of(game)
        feats = list(_scores(game, cards)) if played_out(game) and conditions.hold_in(game) else []
        if len(game.results) > 1:
            for person, card in cards.items():
                streaks[person] = streaks.get(person, 0) + 1 if card.won else 0
                if streaks[person] >= SHORTEST_STREAK:
                    feats.append((Feat.STREAK, streaks[person], person))
        for feat, figure, person in feats:
            mark = book.get(feat)
            if mark is None or (figure < mark.figure if feat is Feat.LOWEST_WIN else figure > mark.figure):
                beaten = None if mark is None else mark.beaten if mark.game is game else mark.figure
                book[feat] = Mark(figure, [person], game, beaten)
            elif figure == mark.figure and mark.game is game:
                mark.holders.append(person)
    return {feat: book[feat] for feat in Feat if feat in book}


def _scores(game: Summary, cards: dict[str, SeatResult]) -> Iterator[tuple[Feat, int, str]]:
    totals = sorted([each.total for each in game.results if not (each.left or each.twin)])
    for person, card in cards.items():
        yield Feat.HIGHEST, card.total, person
        if card.kismets:
            yield Feat.KISMETS, card.kismets, person
        if len(totals) > 1:
            yield Feat.LOWEST_WIN if card.won else Feat.HIGHEST_LOSS, card.total, person
            if card.total > totals[-2]:
                yield Feat.MARGIN, card.total - totals[-2], person

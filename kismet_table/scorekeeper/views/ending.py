"""What a finished game adds to its card: highlights, the records that fell, and its season."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from kismet_table.engine.coach.highlights import highlights, names_of
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.seasons.book import Conditions, Feat, record_book, usual_conditions
from kismet_table.scorekeeper.seasons.periods import year_of
from kismet_table.scorekeeper.seasons.standings import cards_of, played_out
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views.seasons import (
    FEATS,
    Outcome,
    Standing,
    counted_games,
    outcome_of,
    standings,
)


class Highlight(Struct):
    symbol: str
    text: str
    feat: Feat | None = None  # of a family record


class EndingView(Struct):
    outcome: Outcome
    highlights: list[Highlight]
    records: list[Highlight]  # that fell, people's own bests too
    year: int
    standings: list[Standing]


def ending_view(store: Store, game_id: int) -> EndingView:
    game, people, games = store.history.summary(game_id), store.people(), counted_games(store)
    if not game.over:
        raise Conflict("That game has not ended yet.")
    memories = [] if game.paper else highlights(store.load(game_id).play.game)
    # The game on the table may have been resumed after later ones, and so has those to beat too.
    is_on_table = store.in_play()[0] == game_id
    so_far = [each for each in games if is_on_table or each.order <= game.order]
    year = year_of(game)
    return EndingView(
        outcome_of(game, people),
        [Highlight(each.symbol, each.text) for each in memories],
        list(_fallen(game, so_far, people)) if game.counts else [],
        year,
        standings([each for each in games if year_of(each) == year], people),
    )


def _fallen(game: Summary, games: Sequence[Summary], people: People) -> Iterator[Highlight]:
    """A first game sets every record, and breaks none."""
    conditions = Conditions(game.house_rules, game.virtual)
    # A better score may stand under other conditions.
    like_this = " with on-screen dice" if game.virtual else ""
    if game.house_rules != usual_conditions(games).rules:
        like_this += " under these rules"
    highest: list[str] = []
    for feat, mark in record_book(games, conditions).items():
        if mark.game.id == game.id and mark.beaten is not None:
            symbol, title = FEATS[feat]
            title += like_this if feat is not Feat.STREAK else ""
            holders = names_of([people.of(person).name for person in mark.holders])
            text = f"{title}: {holders}, with {mark.figure}. The old record was {mark.beaten}."
            highest = mark.holders if feat is Feat.HIGHEST else highest
            yield Highlight(symbol, text, feat)
    alike = (each for each in games if each.id != game.id and played_out(each) and conditions.hold_in(each))
    earlier = list(map(cards_of, alike)) if played_out(game) else []
    for person, card in cards_of(game).items():
        best = max((cards[person].total for cards in earlier if person in cards), default=card.total)
        if card.total > best and person not in highest:
            yield Highlight("⭐", f"{card.name}'s best game yet{like_this}. The old best was {best}.")

"""What a finished game adds to its card: highlights, the records that fell, and its season."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from kismet_table.engine.coach.highlights import highlights, names_of
from kismet_table.scorekeeper.errors import Conflict
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.seasons.book import Conditions, Feat, record_book
from kismet_table.scorekeeper.seasons.periods import year_of
from kismet_table.scorekeeper.seasons.standings import cards_of, played_out, tallies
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


class FallenRecord(Highlight):
    feat: Feat | None  # None for a person's own best


class EndingView(Struct):
    outcome: Outcome
    highlights: list[Highlight]
    records: list[FallenRecord]
    year: int
    standings: list[Standing]


def ending_view(store: Store, game_id: int) -> EndingView:
    game, people, games = store.history.summary(game_id), store.people(), counted_games(store)
    if not game.over:
        raise Conflict("That game has not ended yet.")
    memories = [] if game.paper else highlights(store.load(game_id).play.game)
    # The game on the table may have been resumed after later ones, and so has those to beat too.
    is_on_table = store.in_play()[0] == game_id
    so_far = [each for each in games if is_on_table or (each.started, each.id) <= (game.started, game.id)]
    year = year_of(game)
    return EndingView(
        outcome_of(game, people),
        [Highlight(each.symbol, each.text) for each in memories],
        list(_fallen(game, so_far, people)) if game.counts else [],
        year,
        standings([each for each in games if year_of(each) == year], people),
    )


def _fallen(game: Summary, games: Sequence[Summary], people: People) -> Iterator[FallenRecord]:
    """A first game sets every record, and breaks none."""
    conditions, others = (
        Conditions(game.house_rules, game.virtual),
        [each for each in games if each.id != game.id],
    )
    before, after = record_book(others, conditions), record_book(games, conditions)
    highest: list[str] = []
    for feat, mark in after.items():
        if mark.game.id == game.id and feat in before and mark.figure != before[feat].figure:
            symbol, title = FEATS[feat]
            holders = names_of([people.of(person).name for person in mark.holders])
            text = f"{title} ever: {holders}, with {mark.figure}. The record was {before[feat].figure}."
            highest = mark.holders if feat is Feat.HIGHEST else highest
            yield FallenRecord(symbol, text, feat)
    earlier = tallies(filter(conditions.hold_in, others)) if played_out(game) else {}
    for person, card in cards_of(game).items():
        totals = earlier[person].totals if person in earlier else []
        if totals and card.total > max(totals) and person not in highest:
            yield FallenRecord("⭐", f"{card.name}'s best game yet. The old best was {max(totals)}.", None)

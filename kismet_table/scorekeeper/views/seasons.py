"""The family's figures as the page gets them: a season, and one person."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.errors import NotFound
from kismet_table.scorekeeper.people import People, looks_of
from kismet_table.scorekeeper.seasons.book import Conditions, Feat, Mark, record_book, usual_conditions
from kismet_table.scorekeeper.seasons.periods import tonight, year_of
from kismet_table.scorekeeper.seasons.standings import (
    HeadToHead,
    Tally,
    cards_of,
    head_to_head,
    played_out,
    tallies,
)
from kismet_table.scorekeeper.storage.results import Summary
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views.rules import rule_labels

TONIGHT, ALL_TIME = "tonight", "all"
RIVALRIES_SHOWN = 10
SCORES_SHOWN = 1000

FEATS = {
    Feat.HIGHEST: ("🏆", "Highest score"),
    Feat.MARGIN: ("🚀", "Widest win"),
    Feat.STREAK: ("🔥", "Most wins in a row"),
    Feat.KISMETS: ("🎲", "Most Kismets in a game"),
    Feat.HIGHEST_LOSS: ("💔", "Highest score to lose"),
    Feat.LOWEST_WIN: ("🍀", "Lowest score to win"),
}


class Someone(Struct):
    name: str
    color: str
    emoji: str


class Standing(Someone):
    games: int
    wins: int  # a solo game is none
    share: float | None  # of the games that were not solo
    average: float | None  # these three are of the games that were played out
    best: int | None
    solo_best: int | None
    kismets: int
    streak: int
    longest_streak: int


class Finisher(Someone):
    id: int
    total: int
    place: int | None
    left: bool
    computer: Strength | None


class Outcome(Struct):
    """Its keys mean what they do in the state's game."""

    id: int
    started: str
    paper: bool
    rules: list[str]
    virtual: bool
    early: bool
    rethrown: bool  # on-screen dice were taken back
    players: list[Finisher]
    winners: list[int]


class BookEntry(Struct):
    feat: Feat
    symbol: str
    title: str
    figure: int
    holders: list[Someone]
    id: int  # these three are its game's
    started: str
    paper: bool


class Rivalry(Struct):
    people: tuple[Someone, Someone]
    wins: tuple[int, int]
    ties: int


class SeasonView(Struct):
    period: str
    this_year: int
    years: list[int]  # that have games, latest first
    both_dice: bool  # some games had real dice, and some had them on the screen
    games: int
    standings: list[Standing]
    book: list[BookEntry]
    book_note: str
    rivalries: list[Rivalry]
    last: Outcome | None  # whatever the period


class ScoreOnDay(Struct):
    started: str
    total: int
    won: bool


class YearStanding(Struct):
    year: int
    standing: Standing


class CareerView(Struct):
    standing: Standing
    best: Outcome | None
    scores: list[ScoreOnDay]
    years: list[YearStanding]
    book: list[BookEntry]
    rivalries: list[Rivalry]


def counted_games(store: Store) -> list[Summary]:
    return [game for game in store.history.summaries() if game.counts]


def season_view(store: Store, period: str | None, now: datetime, virtual: bool | None = None) -> SeasonView:
    """`period` is tonight, all or a year. With none, it is this year once that has a game."""
    every_game, people = counted_games(store), store.people()
    years = _by_year(every_game)
    period = period or (str(now.year) if now.year in years else ALL_TIME)
    if period == TONIGHT:
        games = tonight(every_game, now)
    else:
        games = every_game if period == ALL_TIME else years.get(int(period), [])
    games = [game for game in games if virtual in (None, game.virtual)]
    conditions = usual_conditions(games)
    on_table = store.in_play()[0]  # it may have been resumed after later ones
    last = next((game for game in every_game if game.id == on_table), every_game[-1] if every_game else None)
    return SeasonView(
        period=period,
        this_year=now.year,
        years=sorted(years, reverse=True),
        both_dice=len({game.virtual for game in every_game}) > 1,
        games=len(games),
        standings=standings(games, people),
        book=_entries(record_book(games, conditions), people),
        book_note=_book_note(games, conditions),
        rivalries=[_rivalry(each, people) for each in head_to_head(games)[:RIVALRIES_SHOWN]],
        last=outcome_of(last, people) if last else None,
    )


def career_view(store: Store, name: str) -> CareerView:
    every_game, people = counted_games(store), store.people()
    if (person := people.called(name)) is None:
        raise NotFound(f"Nobody called {name} has played here.")
    cards = [(game, card) for game in every_game if (card := cards_of(game).get(person.id))]
    games = [game for game, _ in cards]
    full = [(game, card) for game, card in cards if played_out(game)]
    book = record_book(every_game, usual_conditions(every_game))
    years = sorted(_by_year(games).items(), reverse=True)
    return CareerView(
        standing=_standing(person.id, tallies(games), people),
        best=outcome_of(max(full, key=lambda each: each[1].total)[0], people) if full else None,
        scores=[ScoreOnDay(game.started, card.total, card.won) for game, card in full[-SCORES_SHOWN:]],
        years=[YearStanding(year, _standing(person.id, tallies(own), people)) for year, own in years],
        book=_entries({feat: mark for feat, mark in book.items() if person.id in mark.holders}, people),
        rivalries=[_rivalry(each, people) for each in _meetings_of(person.id, games)][:RIVALRIES_SHOWN],
    )


def standings(games: Sequence[Summary], people: People) -> list[Standing]:
    by_person = tallies(games)
    rows = (_standing(person, by_person, people) for person in by_person)
    return sorted(rows, key=lambda row: (-row.wins, -(row.average or 0), row.name))


def _someone(person: str, people: People) -> Someone:
    found = people.of(person)
    return Someone(found.name, found.color, found.emoji)


def seated(game: Summary, people: People) -> list[Someone]:
    looks = looks_of(people, [each.person for each in game.results])
    return [
        Someone(each.name, look.color, look.emoji) for each, look in zip(game.results, looks, strict=True)
    ]


def outcome_of(game: Summary, people: People) -> Outcome:
    totals = [each.total for each in game.results if not each.left]
    players = []
    for seat, (each, who) in enumerate(zip(game.results, seated(game, people), strict=True), 1):
        place = None if each.left else 1 + sum(total > each.total for total in totals)
        players.append(
            Finisher(who.name, who.color, who.emoji, seat, each.total, place, each.left, each.computer)
        )
    has_begun = game.paper or any(each.boxes for each in game.results)
    winners = [each.id for each in players if each.place == 1 and has_begun]
    return Outcome(
        game.id,
        game.started,
        game.paper,
        game.rules.ids,
        game.virtual,
        game.early,
        game.rethrown,
        players,
        winners,
    )


def _by_year(games: Sequence[Summary]) -> dict[int, list[Summary]]:
    years = defaultdict(list)
    for game in games:
        years[year_of(game)].append(game)
    return years


def _standing(person: str, by_person: Mapping[str, Tally], people: People) -> Standing:
    who, tally = people.of(person), by_person.get(person, Tally())
    return Standing(
        name=who.name,
        color=who.color,
        emoji=who.emoji,
        games=tally.games,
        wins=tally.wins,
        share=tally.share,
        average=tally.average,
        best=max(tally.totals, default=None),
        solo_best=max(tally.solo_totals, default=None),
        kismets=tally.kismets,
        streak=tally.streak,
        longest_streak=tally.longest_streak,
    )


def _entries(book: Mapping[Feat, Mark], people: People) -> list[BookEntry]:
    return [
        BookEntry(
            feat,
            *FEATS[feat],
            figure,
            [_someone(person, people) for person in holders],
            game.id,
            game.started,
            game.paper,
        )
        for feat, (figure, holders, game, _) in book.items()
    ]


def _book_note(games: Sequence[Summary], conditions: Conditions) -> str:
    if all(map(conditions.hold_in, games)):
        return ""
    rules = ", ".join(rule_labels(Rules.parse(conditions.rules))) or "no house rules"
    return f"Its scores are from games with {'on-screen' if conditions.virtual else 'real'} dice and {rules}."


def _rivalry(meetings: HeadToHead, people: People) -> Rivalry:
    one, other = meetings.people
    return Rivalry((_someone(one, people), _someone(other, people)), meetings.wins, meetings.ties)


def _meetings_of(person: str, games: Sequence[Summary]) -> Iterator[HeadToHead]:
    """With this person first."""
    for each in head_to_head(games):
        if person == each.people[0]:
            yield each
        elif person == each.people[1]:
            yield HeadToHead(each.people[::-1], each.wins[::-1], each.ties)

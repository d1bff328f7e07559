"""The family's people, as the people screen and a new game list them."""

from collections import Counter, defaultdict

from msgspec import Struct

from kismet_table.engine.game.moves import MAX_PLAYERS
from kismet_table.scorekeeper.people import COLORS, EMOJI, Person
from kismet_table.scorekeeper.players import LONGEST_NAME, Hints, checked_name, person_called
from kismet_table.scorekeeper.storage.store import Store
from kismet_table.scorekeeper.views.rules import HOUSE_RULES, HouseRuleView

REMEMBERED_PLAYERS = 24


class PersonView(Struct):
    id: str
    name: str
    color: str
    emoji: str
    hints: Hints


class ListedPerson(PersonView):
    games: int  # that are not deleted
    sat_with: dict[str, int]  # by id, in how many games
    separable: str | None  # the name of whoever was merged into them last


class Looks(Struct):
    colors: tuple[str, ...] = COLORS
    emoji: tuple[str, ...] = EMOJI


class PeopleView(Struct):
    people: list[ListedPerson]
    looks: Looks


class Limits(Struct):
    players: int = MAX_PLAYERS
    name: int = LONGEST_NAME


class SetupView(Struct):
    players: list[PersonView]
    rules: list[HouseRuleView]
    limits: Limits
    looks: Looks
    merged: dict[str, str]


class NameMatch(Struct):
    name: str  # as it would be saved
    key: str  # equal for names that are one person's
    person: PersonView | None


def people_view(store: Store) -> PeopleView:
    """Latest first, and then those who are only in deleted games."""
    people, hints = store.people(), store.history.latest_hints()
    tables = Counter((frozenset(game.names), game.deleted) for game in store.history.summaries())
    games: Counter[str] = Counter()
    sat_with: dict[str, Counter[str]] = defaultdict(Counter)
    for (seated, deleted), count in tables.items():
        for person in seated:
            games[person] += 0 if deleted else count
            sat_with[person].update(dict.fromkeys(seated - {person}, count))
    separable = {person: merged.name for person, merged in people.separable().items()}
    listed = [
        ListedPerson(*_fields(people.of(each), hints), games[each], dict(sat_with[each]), separable.get(each))
        for each in (*hints, *sorted(games.keys() - hints.keys()))
    ]
    return PeopleView(listed, Looks())


def setup_view(store: Store) -> SetupView:
    people, hints = store.people(), store.history.latest_hints()
    players = [PersonView(*_fields(people.of(each), hints)) for each in list(hints)[:REMEMBERED_PLAYERS]]
    return SetupView(players, HOUSE_RULES, Limits(), Looks(), people.merged)


def name_match(store: Store, typed: str) -> NameMatch:
    name = checked_name(typed)
    person = store.people().called(name)
    known = PersonView(*_fields(person, store.history.latest_hints())) if person else None
    return NameMatch(name, person_called(name), known)


def _fields(person: Person, hints: dict[str, Hints]) -> tuple[str, str, str, str, Hints]:
    return person.id, person.name, person.color, person.emoji, hints.get(person.id, Hints.ALWAYS)

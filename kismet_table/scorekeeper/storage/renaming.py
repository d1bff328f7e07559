"""The changes that a family makes to its people. Each is one more entry, and touches no game."""

from collections.abc import Iterator
from contextlib import contextmanager

from kismet_table.scorekeeper.errors import Conflict, NotFound
from kismet_table.scorekeeper.people import People, PeopleEntry, Person, check_look, new_identity
from kismet_table.scorekeeper.storage.database import Changes
from kismet_table.scorekeeper.storage.roster import people_records, settled
from kismet_table.scorekeeper.storage.state import InPlay, in_play
from kismet_table.scorekeeper.storage.store import Store


def rename(store: Store, name: str, to: str, *, merge: bool = False) -> None:
    """In all their games. Two records become one only where `merge` says so."""
    with _changing_names(store) as (changes, people):
        person, other = _known(store, people, name), people.called(to)
        theirs = [game for game in store.history.summaries() if other and other.id in game.names]
        if other is None or other == person or not theirs:
            changes |= settled(people, [people.renaming(person, to)], keeping=[person.id])
            return
        if not merge and not all(game.deleted for game in theirs):
            together = any(person.id in game.names for game in theirs)
            doubt = f", and has sat in a game with {person.name}" if together else ""
            raise Conflict(f"{other.name} has a record already{doubt}; merge the two if they are one person.")
        on_table = in_play(store.database).game
        for game in theirs:
            seated = {result.person for result in game.results if not result.left}
            if game.id == on_table and not game.over and {person.id, other.id} <= seated:
                raise Conflict(f"{person.name} and {other.name} both have a seat in the game in play.")
        entries: list[PeopleEntry] = [
            people.merging(person, other),
            *([people.renaming(other, to)] if to != other.name else []),
        ]
        changes |= people_records(entries)


def separate(store: Store, name: str) -> None:
    """Undoes the latest merge into this person."""
    with _changing_names(store) as (changes, people):
        person = _known(store, people, name)
        if not (merged := people.separable().get(person.id)):
            raise Conflict(f"Nobody has been merged into {person.name}.")
        if people.called(merged.name) == person:
            raise Conflict(f"Both would be called {merged.name}; rename this one first.")
        changes |= settled(people, [people.separating(merged)], keeping=[merged.id])


def restyle(store: Store, name: str, color: str | None, emoji: str | None) -> None:
    """For somebody who has yet to play, too."""
    check_look(color, emoji)
    with store.database.writing() as changes:
        people = store.people()
        arrivals = [] if people.called(name) else people.arrivals({new_identity(): name})
        people = People([*people.entries, *arrivals])
        person = people.called(name)
        assert person
        changes |= people_records([*arrivals, people.styling(person, color, emoji)])


@contextmanager
def _changing_names(store: Store) -> Iterator[tuple[Changes, People]]:
    with store.database.writing() as changes:
        yield changes, store.people()
        playing = in_play(store.database)
        changes |= InPlay(playing.game, playing.version + 1).records


def _known(store: Store, people: People, name: str) -> Person:
    person = people.called(name)
    if not (person and any(person.id in game.names for game in store.history.summaries())):
        raise NotFound(f"Nobody called {name} has played here.")
    return person

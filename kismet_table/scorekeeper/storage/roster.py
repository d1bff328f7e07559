"""The saved entries about people, and the changes that a family makes to them."""

from collections.abc import Collection, Iterable, Mapping

import msgspec

from kismet_table.scorekeeper.people import People, PeopleEntry
from kismet_table.scorekeeper.storage.database import Changes, Database
from kismet_table.scorekeeper.storage.records import RecordKind

ENTRY: msgspec.json.Decoder[PeopleEntry] = msgspec.json.Decoder(PeopleEntry)


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest = 0, People()  # with the serial number that it reaches. One value, so it needs no lock

    def people(self) -> People:
        """The same object until something changes."""
        serial, people = self._latest
        if self._database.since(RecordKind.PEOPLE, serial):
            rows = self._database.since(RecordKind.PEOPLE)
            people = People(ENTRY.decode(row.body) for row in rows if row.body)
            self._latest = rows[-1].serial, people
        return people


def people_records(entries: Iterable[PeopleEntry]) -> Changes:
    return {(RecordKind.PEOPLE, entry.id): msgspec.json.encode(entry) for entry in entries}


def settled(
    people: People,
    entries: Iterable[PeopleEntry] = (),
    names: Mapping[str, str] | None = None,
    keeping: Collection[str] | None = None,
) -> Changes:
    """The records of these further entries, and of whoever is new among the identities in `names`.

    People who then have one name are matched, under an id in `keeping` or else one that was here.
    """
    known = {entry.id for entry in people.entries}
    further = [entry for entry in entries if entry.id not in known]
    after = People([*people.entries, *further]) if further else people
    further += after.arrivals(names or {})
    if further:
        keeping = keeping or {person.id for person in people.everyone}
        further += People([*people.entries, *further]).matches(keeping)
    return people_records(further)

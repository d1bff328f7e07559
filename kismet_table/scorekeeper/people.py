"""Who is who. A seat names an identity, and a log says what each is called and which are one person.

The log is only added to, so two computers' logs join by putting them together. Its order is a count, never
the clock. Saved games and backups hold its entries as JSON, so no tag or field may change its meaning.
"""

import hashlib
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from kismet_table.engine.errors import BadInput
from kismet_table.scorekeeper.players import checked_name, person_called

ID_BYTES = 8
MOST_MERGED = 200  # identities in one person, which bounds the cost of finding whose an identity is

# Names that the page's theme draws, the most distinct first.
COLORS = ("orange", "blue", "pink", "teal", "yellow", "violet", "coral", "lime", "sky", "tan")
# None is later than Unicode 11, which is what iOS 12 draws.
EMOJI = tuple("🦊🐳🦄🐢🐝🐙🦁🐸🐧🐻🐼🦉🐱🐶🐰🦋🦖🐞🌻🌈🍀🍓🍕🚀🎸🎈👑🌙🔥🏀")
COMPUTER = "🤖"

Identity = Annotated[str, Meta(min_length=1, max_length=2 * ID_BYTES)]


def new_identity() -> str:
    return secrets.token_hex(ID_BYTES)


def derived_identity(*parts: object) -> str:
    """For what was saved without one, so that every computer gives it the same."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[: 2 * ID_BYTES]


def check_look(color: str | None, emoji: str | None) -> None:
    if color is not None and color not in COLORS:
        raise BadInput(f"The color must be one of {', '.join(COLORS)}.")
    if emoji is not None and emoji not in EMOJI:
        raise BadInput(f"The emoji must be one of {' '.join(EMOJI)}.")


class _Change(Struct, frozen=True, omit_defaults=True):
    id: Identity
    count: Annotated[int, Meta(ge=0)]  # above those of the entries that were known when it was made
    person: Identity


class Arrived(_Change, frozen=True, tag="arrived"):
    name: str
    color: str
    emoji: str

    def __post_init__(self) -> None:
        check_look(self.color, self.emoji)


class Renamed(_Change, frozen=True, tag="renamed"):
    name: str


class Respelled(Renamed, frozen=True, tag="respelled"):
    """The same name was typed another way for a game. It never overrules a rename."""


class Styled(_Change, frozen=True, tag="styled"):
    color: str | None = None
    emoji: str | None = None

    def __post_init__(self) -> None:
        check_look(self.color, self.emoji)


class Merged(_Change, frozen=True, tag="merged"):
    into: Identity


class Matched(Merged, frozen=True, tag="matched"):
    """Two identities have one name, as after a restore. Nobody chose that, so it cannot be undone."""


class Separated(_Change, frozen=True, tag="separated"):
    """Undoes the merge that this identity went into."""


PeopleEntry = Arrived | Renamed | Respelled | Styled | Merged | Matched | Separated


class Person(Struct, frozen=True):
    id: str
    name: str
    color: str
    emoji: str
    renamed: bool = False


@dataclass(slots=True)
class _Node:
    """An identity. One that is merged keeps its own name and look, for when it is separated again."""

    id: str
    name: str
    look: dict[str, str]
    chosen: dict[str, str] = field(default_factory=dict)  # the part of the look that somebody picked
    former: list[str] = field(default_factory=list)  # names
    count: int = 0  # of the latest entry that bore on its name
    size: int = 1
    parent: "_Node | None" = None
    merge: int | None = None  # the place in the log of the merge into `parent`, unless they only matched

    @property
    def person(self) -> Person:
        look = self.look | self.chosen
        return Person(self.id, self.name, look["color"], look["emoji"], bool(self.former))

    def path(self) -> list["_Node"]:
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes


class People:
    """What the entries add up to. It never changes; the methods that would change it return entries."""

    def __init__(self, entries: Iterable[PeopleEntry] = ()) -> None:
        self.entries = sorted(entries, key=_order)
        self._nodes: dict[str, _Node] = {}
        for place, entry in enumerate(self.entries):
            self._enter(place, entry)
        self.everyone = [each.person for each in self._nodes.values() if not each.parent]
        by_id = {person.id: person for person in self.everyone}
        self._people = {each.id: by_id[each.path()[-1].id] for each in self._nodes.values()}
        self._called = {person_called(person.name): person for person in self.everyone}

    def __contains__(self, identity: str) -> bool:
        return identity in self._people

    def of(self, identity: str, name: str = "?") -> Person:
        """One that no entry knows goes by the `name` given."""
        return self._people.get(identity) or Person(identity, name, COLORS[0], EMOJI[0])

    def called(self, name: str) -> Person | None:
        return self._called.get(person_called(name))

    def ever_called(self, name: str) -> Person | None:
        """Before a rename or a merge too, unless somebody else has the name now."""
        wanted = person_called(name)
        bearers = (
            each for each in self._nodes.values() if wanted in map(person_called, (each.name, *each.former))
        )
        return self.called(name) or next((self._people[each.id] for each in bearers), None)

    def label(self, identity: str, typed: str) -> str:
        """A card keeps the spelling that was typed for it, until its person is renamed."""
        person = self.of(identity, typed)
        return person.name if person.renamed or person_called(typed) != person_called(person.name) else typed

    @property
    def merged(self) -> dict[str, str]:
        """The person that each merged identity has become."""
        return {identity: person.id for identity, person in self._people.items() if identity != person.id}

    def separable(self) -> dict[str, Person]:
        """By person, whoever was merged into them last."""
        merged = sorted((each.merge, each.id) for each in self._nodes.values() if each.merge is not None)
        nodes = (self._nodes[identity] for _, identity in merged)
        return {self._people[each.id].id: each.person for each in nodes}

    def entries_of(self, people: Collection[str]) -> list[PeopleEntry]:
        return [entry for entry in self.entries if self.of(entry.person).id in people]

    # Further entries.

    def arrivals(self, names: Mapping[str, str]) -> list[PeopleEntry]:
        """For those of these identities that are new, each with the rarest color and emoji."""
        new = {identity: name for identity, name in names.items() if identity not in self}
        colors = Counter(person.color for person in self.everyone if new)
        emoji = Counter(person.emoji for person in self.everyone if new)
        entries: list[PeopleEntry] = []
        for identity, name in new.items():
            color, sign = min(COLORS, key=colors.__getitem__), min(EMOJI, key=emoji.__getitem__)
            entries.append(Arrived(identity, 0, identity, name, color, sign))
            colors[color] += 1
            emoji[sign] += 1
        return entries

    def respellings(self, names: Mapping[str, str]) -> list[PeopleEntry]:
        """So that a person goes by the spelling that was typed last."""
        typed = ((self.of(identity, name), name) for identity, name in names.items())
        return [
            Respelled(*self._next(each), name)
            for each, name in typed
            if name != each.name and not each.renamed
        ]

    def renaming(self, person: Person, name: str) -> Renamed:
        return Renamed(*self._next(person), checked_name(name))

    def styling(self, person: Person, color: str | None, emoji: str | None) -> Styled:
        return Styled(*self._next(person), color, emoji)

    def merging(self, person: Person, into: Person) -> Merged:
        return Merged(*self._next(person), into.id)

    def separating(self, merged: Person) -> Separated:
        return Separated(*self._next(merged))

    def matches(self, keeping: Collection[str]) -> list[PeopleEntry]:
        """What makes one person of all who have one name. By choice, an id in `keeping` stays."""
        first: dict[str, _Node] = {}
        entries: list[PeopleEntry] = []
        for person in sorted(self.everyone, key=lambda person: person.id not in keeping):
            node = self._nodes[person.id]
            if (kept := first.setdefault(person_called(person.name), node)) is not node:
                # As early as it can stand, so that a rename which has yet to arrive comes after it.
                identity = derived_identity(node.id, kept.id, count := max(node.count, kept.count))
                entries.append(Matched(identity, count, node.id, kept.id))
        return entries

    def _next(self, person: Person) -> tuple[str, int, str]:
        return new_identity(), self.entries[-1].count + 1, person.id

    def _enter(self, place: int, entry: PeopleEntry) -> None:
        if isinstance(entry, Arrived):
            look = {"color": entry.color, "emoji": entry.emoji}
            self._nodes.setdefault(entry.person, _Node(entry.person, entry.name, look))
        if entry.person not in self._nodes:
            return
        path = self._nodes[entry.person].path()
        root = path[-1]
        match entry:
            case Respelled():
                if not root.former and person_called(entry.name) == person_called(root.name):
                    root.name = entry.name
            case Renamed():
                root.former.append(root.name)
                root.name, root.count = entry.name, entry.count
            case Styled():
                picked = {"color": entry.color, "emoji": entry.emoji}
                root.chosen |= {part: value for part, value in picked.items() if value}
            case Merged() if entry.into in self._nodes:
                into = self._nodes[entry.into].path()[-1]
                if into is not root and into.size + root.size <= MOST_MERGED:
                    root.parent, into.size, into.count = into, into.size + root.size, entry.count
                    if isinstance(entry, Matched):
                        into.chosen = root.chosen | into.chosen
                    else:
                        root.merge = place
            case Separated() if node := next((each for each in path if each.merge is not None), None):
                for above in node.path()[1:]:
                    above.size -= node.size
                node.parent, node.merge, node.count = None, None, entry.count


def _order(entry: PeopleEntry) -> tuple[bool, int, bool, str]:
    return not isinstance(entry, Arrived), entry.count, isinstance(entry, Matched), entry.id


class SeatLook(NamedTuple):
    person: str | None  # after any merges; a computer is nobody
    color: str
    emoji: str


def looks_of(people: People, seats: Iterable[str | None]) -> tuple[SeatLook, ...]:
    """For the identities in one game. No two seats share a color, and no two people an emoji."""
    seated = [people.of(identity) if identity else None for identity in seats]
    colors = _distinct(COLORS, [each.color if each else None for each in seated])
    emoji = _distinct(EMOJI, [each.emoji if each else None for each in seated])
    return tuple(
        SeatLook(person.id, color, sign) if person else SeatLook(None, color, COMPUTER)
        for person, color, sign in zip(seated, colors, emoji, strict=True)
    )


def _distinct(offered: Sequence[str], wanted: list[str | None]) -> list[str]:
    """Whoever wants what an earlier one has, or wants nothing, borrows something that nobody wants."""
    spare = (each for each in offered if each not in wanted)
    return [each if each and each not in wanted[:place] else next(spare) for place, each in enumerate(wanted)]

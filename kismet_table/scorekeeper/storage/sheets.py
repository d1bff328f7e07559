"""Makes saved games of paper ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import structs

from kismet_table.scorekeeper.people import People, derived_identity, new_identity
from kismet_table.scorekeeper.players import checked_name, person_called
from kismet_table.scorekeeper.storage.papers import Paper, PaperSeat, checked_time
from kismet_table.scorekeeper.storage.saved import StoredGame


def identities(papers: Iterable[Paper], taken: Collection[str] = ()) -> Iterator[str]:
    """A sheet that is added on two computers gets the same identity on both, and none that is `taken`."""
    seen: Counter[str] = Counter()
    for paper in papers:
        totals = sorted((person_called(checked_name(seat.name)), seat.total) for seat in paper.players)
        sheet, identity = derived_identity(checked_time(paper.started), totals), None
        while identity is None or identity in taken:
            seen[sheet] += 1
            identity = derived_identity(sheet, seen[sheet])
        yield identity


class Sheets:
    def __init__(self, people: People) -> None:
        known = {person_called(person.name): person.id for person in people.everyone}
        self._identities = defaultdict(new_identity, known)
        self.names: dict[str, str] = {}  # by identity, of everyone on the sheets so far

    def as_games(self, papers: Sequence[Paper], taken: Collection[str]) -> Iterator[StoredGame]:
        for paper, identity in zip(map(self._seated, papers), identities(papers, taken), strict=True):
            yield StoredGame(paper.started, virtual=paper.virtual, identity=identity, paper=paper)

    def corrected(self, game: StoredGame, paper: Paper) -> StoredGame:
        paper, corrections = self._seated(paper), game.corrections + 1
        return structs.replace(
            game, started=paper.started, virtual=paper.virtual, paper=paper, corrections=corrections
        )

    def _seated(self, paper: Paper) -> Paper:
        players = tuple(map(self._seat, paper.players))
        return structs.replace(paper, started=checked_time(paper.started), players=players)

    def _seat(self, seat: PaperSeat) -> PaperSeat:
        name, person = checked_name(seat.name), None
        if not seat.computer:
            person = self._identities[person_called(name)]
            self.names.setdefault(person, name)
        return structs.replace(seat, name=name, person=person)

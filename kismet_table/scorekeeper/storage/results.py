"""What a game adds up to. It is saved beside the game, and spares the history a replay."""

import msgspec
from msgspec import structs

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.moves import Strength
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import Rules
from kismet_table.scorekeeper.people import People
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.storage.database import Changes
from kismet_table.scorekeeper.storage.papers import rules_named
from kismet_table.scorekeeper.storage.records import RecordKind
from kismet_table.scorekeeper.storage.saved import SavedGame, StoredGame


class SeatResult(msgspec.Struct, frozen=True, gc=False):
    name: str
    boxes: dict[str, int]  # none on paper
    bonus: int
    total: int
    kismets: int | None  # None: unknown
    edited: bool
    left: bool
    won: bool
    computer: Strength | None
    person: str | None  # None for a computer
    hints: Hints | None  # the last that were chosen; None on paper
    hinted: bool  # dice were on show with hints always on, at some time
    twin: bool = False  # the same person has a better card in this game, which counts instead


class Summary(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    id: int
    identity: str
    started: str
    house_rules: tuple[str, ...]
    results: tuple[SeatResult, ...]
    virtual: bool = False
    simulated: bool = False  # the demo's own game
    left_out: bool = False  # of the records
    deleted: bool = False
    paper: bool = False
    over: bool = False
    early: bool = False  # it was finished with boxes open
    rethrown: bool = False  # somebody took on-screen dice back, and so got fresh ones
    length: int = 0  # of a finished game's log
    follows: str = ""

    @property
    def rules(self) -> Rules:
        return rules_named(self.house_rules)

    @property
    def order(self) -> tuple[str, int]:
        """Its place in the history, even where the clock was wrong."""
        return self.follows or self.started, self.id

    @property
    def counts(self) -> bool:
        """Toward the records."""
        begun = self.paper or any(result.boxes for result in self.results)
        return self.over and begun and not (self.left_out or self.deleted)

    @property
    def names(self) -> dict[str, str]:
        """By person."""
        return {result.person: result.name for result in self.results if result.person}

    def among(self, people: People) -> "Summary":
        """As it is saved, it names each seat's identity. This names their person, as they are called now."""
        results = [_among(result, people) for result in self.results]
        seated = [result.person for result in results if result.person]
        if len(set(seated)) < len(seated):
            counted = set()
            for seat, result in sorted(enumerate(results), key=lambda each: (each[1].left, -each[1].total)):
                results[seat] = structs.replace(result, twin=bool(result.person) and result.person in counted)
                counted.add(result.person)
        return structs.replace(self, results=tuple(results))


def _among(result: SeatResult, people: People) -> SeatResult:
    if not result.person:
        return result
    person = people.of(result.person, result.name)
    if (person.id, person.name) == (result.person, result.name):
        return result
    return structs.replace(result, person=person.id, name=people.label(result.person, result.name))


def summary_of(stored: StoredGame, saved: SavedGame | None = None) -> Summary:
    """`saved` is the same game, where it has been opened already."""
    about = Summary(
        stored.id,
        stored.identity,
        stored.started,
        (),
        (),
        stored.virtual,
        stored.simulated,
        stored.demo,
        stored.deleted,
        follows=stored.follows,
    )
    if paper := stored.paper:
        best = max((seat.total for seat in paper.players if not seat.left), default=None)
        results = tuple(
            SeatResult(
                name=seat.name,
                boxes={},
                bonus=0,
                total=seat.total,
                kismets=seat.kismets,
                edited=False,
                left=seat.left,
                won=seat.total == best and not seat.left and len(paper.players) > 1,
                computer=seat.computer,
                person=None if seat.computer else seat.person,
                hints=None,
                hinted=False,
            )
            for seat in paper.players
        )
        rules = tuple(rules_named(paper.rules).ids)
        return structs.replace(
            about,
            house_rules=rules,
            results=results,
            paper=True,
            over=True,
            early=paper.early,
            rethrown=paper.rethrown,
        )
    saved = saved or stored.opened()
    game = saved.play.game
    winners = {player.id for player in game.winners if len(game.players) > 1}
    results = tuple(
        SeatResult(
            name=player.name,
            boxes=dict(player.card.boxes.items()),
            bonus=player.card.bonus,
            total=player.card.total,
            kismets=_kismets(player),
            edited=bool(player.edited),
            left=player.left,
            won=player.id in winners,
            computer=player.computer,
            person=player.person,
            hints=hints,
            hinted=player.id in saved.hinted,
        )
        for player, hints in zip(game.players, saved.hints, strict=True)
    )
    return structs.replace(
        about,
        house_rules=tuple(game.rules.ids),
        results=results,
        over=game.over,
        early=game.ended_early,
        rethrown=saved.play.log.rethrown,
        length=len(stored.moves) if game.over else 0,
    )


def records_of(stored: StoredGame, summary: Summary) -> Changes:
    return {
        (RecordKind.GAME, stored.id): stored.packed(),
        (RecordKind.SUMMARY, stored.id): msgspec.json.encode(summary),
    }


def _kismets(player: Player) -> int:
    """The turns that ended on five alike. The Kismet box speaks for itself, since it may have been edited."""
    return player.card.kismet_scored + sum(
        turn.five_alike and turn.box is not Box.KISMET for turn in player.turns
    )

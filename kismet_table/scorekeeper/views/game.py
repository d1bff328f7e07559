"""One game: its cards, its dice, and what a tap on each box would do."""

from collections.abc import Mapping

from msgspec import Struct

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces, spell
from kismet_table.engine.game.game import Game
from kismet_table.engine.game.moves import MAX_PLAYERS, Edit, Refill, Score, Strength
from kismet_table.engine.game.player import Player
from kismet_table.engine.game.rules import HouseRule
from kismet_table.engine.game.throw import Source
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.people import SeatLook
from kismet_table.scorekeeper.players import Hints
from kismet_table.scorekeeper.playing.guessing import corrections
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.playing.taps import PassOn
from kismet_table.scorekeeper.storage.saved import SavedGame
from kismet_table.scorekeeper.views import sentences
from kismet_table.scorekeeper.views.questions import Choice, pass_on_label
from kismet_table.scorekeeper.views.rules import BoxView, card_view, rule_labels


class TierView(Struct, frozen=True):
    at: int
    bonus: int
    needs: int


class PlayerView(Struct, frozen=True):
    id: int
    name: str
    computer: Strength | None
    person: str | None
    color: str
    emoji: str
    hints: Hints
    boxes: Mapping[Box, int]
    bonus: int
    total: int
    basic: int
    kismet: int
    pace: int
    tiers: list[TierView]
    penalized: list[Box]
    edited: list[Box]
    movable: list[Box]  # those whose dice may go to another box
    missed: int
    left: bool
    leaving: str  # what it would mean
    place: int | None
    projected: float | None
    chance: float | None


class DieView(Struct, frozen=True):
    face: int
    kept: bool
    held: bool
    advised: bool
    others: list[int]
    remembered: bool  # it lies out of view


class LostBox(Struct, frozen=True):
    player: int
    name: str
    box: Box
    label: str


class Confirmation(Struct, frozen=True):
    text: str
    zeroes: list[LostBox]


class Writable(Struct, frozen=True):
    """What a turn with no dice may write in a box."""

    points: list[int]  # with any dice but five alike
    five_alike: list[int]


class LastMove(Struct, frozen=True):
    text: str
    player: int | None = None
    box: Box | None = None  # the one that it wrote in


class GameView(Struct, frozen=True):
    id: int
    rules: list[str]
    rule_labels: list[str]
    virtual: bool
    demo: bool  # left out of the records
    simulated: bool  # the demo's own game
    card: tuple[BoxView, ...]
    players: list[PlayerView]
    free_seats: int
    turn: int
    roll: int
    roll_unsure: bool
    box_overdue: bool  # the next turn's dice have been thrown, and wait for this one's box
    rolls: int
    round: int
    rounds: int
    faces: Faces
    source: Source | None
    dice: list[DieView]
    previews: Mapping[Box, int]
    confirm: Mapping[Box, Confirmation]
    writable: Mapping[Box, Writable]
    further_kismet: Confirmation | None  # what writing five alike would cost the others
    last: LastMove | None
    pass_on: Choice | None
    edits: list[str]
    over: bool
    early: bool
    winners: list[int]
    best: int | None


def game_view(saved: SavedGame, analysis: Analysis) -> GameView:
    play, game = saved.play, saved.play.game
    writable = () if game.over or game.current.computer or saved.virtual else game.current.card.fillable
    return GameView(
        id=saved.id,
        rules=game.rules.ids,
        rule_labels=rule_labels(game.rules),
        virtual=saved.virtual,
        demo=saved.demo,
        simulated=saved.simulated,
        card=card_view(game.rules),
        players=[
            _player(game, *each, analysis)
            for each in zip(game.players, saved.hints, saved.looks, strict=True)
        ],
        free_seats=MAX_PLAYERS - len(game.players),
        turn=game.turn,
        roll=game.roll,
        roll_unsure=play.pending.roll_unsure,
        box_overdue=_is_box_overdue(play),
        rolls=ROLLS_PER_TURN,
        round=min(len(game.current.card.boxes) + 1, len(game.rules.boxes)),
        rounds=len(game.rules.boxes),
        faces=game.faces,
        source=game.rolls[-1].source if game.rolls else None,
        dice=_dice(play, analysis.advised or ()) if game.rolls else [],
        previews=game.previews,
        confirm={box: asks for box in game.previews if (asks := _confirmation(play, game.scoring(box)))},
        writable={box: _writable(game, box) for box in writable},
        further_kismet=_further_kismet(game, writable[0]) if writable else None,
        last=_last_move(play),
        pass_on=Choice(pass_on_label(game), PassOn()) if play.can_pass_on else None,
        edits=[sentences.describe(step) for step in play.log.steps if isinstance(step.move, Edit | Refill)],
        over=game.over,
        early=game.ended_early,
        winners=[player.id for player in game.winners],
        best=analysis.best,
    )


def _player(game: Game, player: Player, hints: Hints, look: SeatLook, analysis: Analysis) -> PlayerView:
    card, prospect = player.card, analysis.prospects.get(player.id)
    ahead = sum(other.card.total > card.total for other in game.contenders)
    has_rival = len(game.players) > 1 or analysis.best is not None
    return PlayerView(
        id=player.id,
        name=player.name,
        computer=player.computer,
        person=look.person,
        color=look.color,
        emoji=look.emoji,
        hints=hints,
        boxes=card.boxes,
        bonus=card.bonus,
        total=card.total,
        basic=card.subtotal,
        kismet=card.total - card.bonus - card.subtotal,
        pace=card.pace,
        tiers=[TierView(*goal) for goal in card.goals],
        penalized=[box for box in card.boxes if box in player.zeroed],
        edited=[box for box in card.boxes if box in player.edited],
        movable=[turn.box for turn in player.turns if HouseRule.DOWN_THE_CARD not in game.rules],
        missed=min(player.missed, len(card.open_boxes)),
        left=player.left,
        leaving=sentences.leaving(player, leads=not ahead),
        place=None if player.left else ahead + 1,
        projected=round(prospect.projected, 1) if prospect else None,
        chance=prospect.chance if prospect and has_rival else None,
    )


def _dice(play: Play, advised: Faces) -> list[DieView]:
    roll, kept, held = play.game.rolls[-1], play.kept_dice, set(play.pending.held)
    # Of two dice alike, the one that is set aside already.
    marked = play.places_of(advised, first=held or kept)
    return [
        DieView(
            face,
            die in kept,
            die in held,
            die in marked,
            corrections(face, roll.runners_up[die]),
            die in play.pending.remembered,
        )
        for die, face in enumerate(roll.faces)
    ]


def _is_box_overdue(play: Play) -> bool:
    game, queue = play.game, play.pending.queue
    waits = bool(queue) and not play.due and not queue[0].is_unfinished
    return waits and bool(game.rolls) and not game.current.computer


def _confirmation(play: Play, score: Score) -> Confirmation | None:
    game, warnings = play.game, []
    if play.due or play.pending.disputed:
        warnings.append(f"A throw is still in question. Score {spell(game.faces)}?")
    if score.zeroed:
        warnings.append(sentences.penalty(game, score))
    if not score.points:
        warnings.append(f"Write a zero in {score.box.label}?")
    return Confirmation(" ".join(warnings), _lost_boxes(game, score)) if warnings else None


def _lost_boxes(game: Game, score: Score) -> list[LostBox]:
    return [
        LostBox(each.player, game.player(each.player).name, each.box, each.box.label) for each in score.zeroed
    ]


def _writable(game: Game, box: Box) -> Writable:
    ways = game.current.card.ways_to_write(box)
    return Writable(
        [points for points, alike in ways if not alike], [points for points, alike in ways if alike]
    )


def _further_kismet(game: Game, box: Box) -> Confirmation | None:
    """It is the same whichever box takes the dice."""
    score = game.writing(box, _writable(game, box).five_alike[-1], five_alike=True)
    return Confirmation(sentences.penalty(game, score), _lost_boxes(game, score)) if score.zeroed else None


def _last_move(play: Play) -> LastMove | None:
    if not play.last_move:
        return None
    step = play.last_move[0]
    text = sentences.describe(step)
    match step.move:
        case Score(box):
            return LastMove(text, step.before.current.id, box)
        case Edit(player, box) | Refill(player, _, box):
            return LastMove(text, player, box)
    return LastMove(text)

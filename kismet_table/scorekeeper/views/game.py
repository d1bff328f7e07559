"""One game: its cards, its dice, and what a tap on each box would do."""

from collections import Counter
from collections.abc import Mapping

from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import ROLLS_PER_TURN, Faces
from kismet_table.engine.game.game import Game, Player
from kismet_table.engine.game.moves import Edit, Score, Zero
from kismet_table.scorekeeper.analysis import Analysis
from kismet_table.scorekeeper.playing.guessing import corrections
from kismet_table.scorekeeper.playing.play import Play
from kismet_table.scorekeeper.storage.store import SavedGame
from kismet_table.scorekeeper.views import sentences
from kismet_table.scorekeeper.views.questions import pass_on_label
from kismet_table.scorekeeper.views.rules import card_view, rule_labels
from kismet_table.scorekeeper.views.values import View


def game_view(saved: SavedGame, analysis: Analysis) -> View:
    play, game = saved.play, saved.play.game
    return {
        "id": saved.id,
        "rules": game.rules.ids,
        "rule_labels": rule_labels(game.rules),
        "virtual": saved.virtual,
        "card": card_view(game.rules),
        "players": [
            _player(game, player) | {"hints": hints} | _prospect(game, player, analysis)
            for player, hints in zip(game.players, saved.hints, strict=True)
        ],
        "turn": game.turn,
        "roll": game.roll,
        "rolls": ROLLS_PER_TURN,
        "round": min(len(game.current.card.boxes) + 1, len(game.rules.boxes)),
        "rounds": len(game.rules.boxes),
        "faces": game.faces,
        "source": game.rolls[-1].source if game.rolls else None,
        "dice": _dice(play, analysis.advised or ()),
        "previews": _by_id(game.previews),
        "confirm": {box: asks for box in game.previews if (asks := _confirmation(game, game.scoring(box)))},
        "last": _last_move(play),
        "pass_on": {"label": pass_on_label(game), "move": {"type": "pass_on"}} if play.can_pass_on else None,
        "edits": [sentences.describe(step) for step in play.log.steps if isinstance(step.move, Edit)],
        "over": game.over,
        "winners": [player.id for player in game.winners],
        "best": analysis.best,
    }


def _player(game: Game, player: Player) -> View:
    card = player.card
    ahead = sum(other.card.total > card.total for other in game.contenders)
    return {
        "id": player.id,
        "name": player.name,
        "boxes": _by_id(card.boxes),
        "bonus": card.bonus,
        "total": card.total,
        "basic": card.subtotal,
        "kismet": card.total - card.bonus - card.subtotal,
        "pace": card.pace,
        "tiers": [{"at": goal.subtotal, "bonus": goal.bonus, "needs": goal.needed} for goal in card.goals],
        "penalized": [box for box in card.boxes if box in player.zeroed],
        "edited": [box for box in card.boxes if box in player.edited],
        "left": player.left,
        "place": None if player.left else ahead + 1,
    }


def _prospect(game: Game, player: Player, analysis: Analysis) -> View:
    prospect = analysis.prospects.get(player.id)
    if prospect is None:
        return {"projected": None, "chance": None}
    has_rival = len(game.players) > 1 or analysis.best is not None
    return {"projected": round(prospect.projected, 1), "chance": prospect.chance if has_rival else None}


def _dice(play: Play, advised: Faces) -> list[View]:
    if not play.game.rolls:
        return []
    roll = play.game.rolls[-1]
    kept = _pick(roll.faces, roll.kept or (), first=set(play.pending.held) | _unchanged(play.game))
    # Of two dice alike, mark the one that is set aside already.
    marked = _pick(roll.faces, advised, first=set(play.pending.held) or kept)
    return [
        {
            "face": face,
            "kept": die in kept,
            "held": die in play.pending.held,
            "advised": die in marked,
            "others": corrections(face, roll.runners_up[die]),
        }
        for die, face in enumerate(roll.faces)
    ]


def _unchanged(game: Game) -> set[int]:
    """The dice that show what they showed, in the same place, one roll ago."""
    earlier = game.rolls[-2].faces if len(game.rolls) > 1 else ()
    return {die for die, face in enumerate(earlier) if game.faces[die] == face}


def _pick(faces: Faces, wanted: Faces, first: set[int]) -> set[int]:
    """The places of dice that show the wanted faces."""
    left, picked = Counter(wanted), set()
    for die in sorted(range(len(faces)), key=lambda die: die not in first):
        if left[faces[die]]:
            left[faces[die]] -= 1
            picked.add(die)
    return picked


def _confirmation(game: Game, score: Score) -> View | None:
    warnings = [sentences.penalty(game, score)] if score.zeroed else []
    if not score.points:
        warnings.append(f"Write a zero in {score.box.label}?")
    if not warnings:
        return None
    return {"text": " ".join(warnings), "zeroes": [_zero(game, zero) for zero in score.zeroed]}


def _zero(game: Game, zero: Zero) -> View:
    name = game.player(zero.player).name
    return {"player": zero.player, "name": name, "box": zero.box, "label": zero.box.label}


def _last_move(play: Play) -> View | None:
    """With the box that it wrote in, if any."""
    if not play.last_move:
        return None
    step = play.last_move[0]
    player, box = None, None
    if isinstance(step.move, Score | Edit):
        player = step.move.player if isinstance(step.move, Edit) else step.before.current.id
        box = step.move.box
    return {"text": sentences.describe(step), "player": player, "box": box}


def _by_id(points: Mapping[Box, int]) -> dict[str, int]:
    return {box.value: each for box, each in points.items()}

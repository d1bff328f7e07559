"""A game's review. Its keys are promised, so they are spelled out here and not taken from the engine."""

from kismet_table.engine.coach.review import Decision, LuckyRoll, PlayerReview, Review
from kismet_table.scorekeeper.views.values import View


def review_view(review: Review) -> View:
    return {
        "players": [_player(player) for player in review.players],
        "chart": [{"chances": point.chances, "projected": point.projected} for point in review.chart],
    }


def _player(player: PlayerReview) -> View:
    return {
        "name": player.name,
        "total": player.total,
        "par": player.par,
        "luck": player.luck,
        "given_away": player.given_away,
        "playing_to_win": player.playing_to_win,
        "penalties": player.penalties,
        "edits": player.edits,
        "unplayed": player.unplayed,
        "summary": player.summary,
        "notes": player.notes,
        "costliest": [_moment(decision, decision.cost) for decision in player.costliest],
        "luckiest": _moment(player.luckiest, player.luckiest.gain) if player.luckiest else None,
    }


def _moment(moment: Decision | LuckyRoll, points: float) -> View:
    return {"turn": moment.turn, "faces": moment.faces, "points": points, "text": moment.text}

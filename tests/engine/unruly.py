"""A table at which anything may happen: random moves, legal or not, undos and edits among them."""

from kismet_table.engine.errors import KismetError
from kismet_table.engine.game.boxes import Box
from kismet_table.engine.game.dice import DICE, FACES
from kismet_table.engine.game.moves import (
    Correct,
    Edit,
    Finish,
    GiveTurn,
    Join,
    Leave,
    Rename,
    Roll,
    SetRollCount,
    TakeBack,
    Undo,
)
from kismet_table.engine.game.throw import Source


def any_entry(game, rng):
    """Raises, as the game does, when it picks a box that cannot be scored."""
    player = rng.randint(1, len(game.players) + 1)
    box = rng.choice(list(Box))
    # Five alike comes often, and goes in Kismet if it can, so that penalties and jokers happen.
    alike = len(set(game.faces)) == 1 and Box.KISMET in game.previews
    makers = [
        (30, lambda: any_roll(game, rng)),
        (20, lambda: game.scoring(Box.KISMET if alike else rng.choice([*game.previews, box]))),
        (3, lambda: Correct(any_roll(game, rng).faces)),
        (2, lambda: SetRollCount(rng.randint(0, 4))),
        (2, TakeBack),
        (5, Undo),
        (5, lambda: Edit(player, box, rng.choice([*game.rules.possible_points(box), 99]))),
        (6, lambda: any_refill(game.player(player), rng)),
        (0.4, lambda: Join(player, "Di")),
        (0.1, Finish),
        (1, lambda: Rename(player, "Zoë")),
        (0.2, lambda: Leave(player)),
        (1, lambda: GiveTurn(player)),
    ]
    weights, makes = zip(*makers, strict=True)
    return rng.choices(makes, weights)[0]()


def any_refill(player, rng):
    box = rng.choice([*player.card.boxes, Box.ACES])
    return player.refilling(box, rng.choice(list(Box)), swap=rng.random() < 0.4)


def any_roll(game, rng):
    if rng.random() < 0.15:
        return Roll((rng.choice(FACES),) * DICE, source=Source.CAMERA)
    kept = tuple(face for face in game.faces if rng.random() < 0.5)
    faces = (*kept, *rng.choices(FACES, k=DICE - len(kept)))
    return Roll(faces, rng.choice([kept, kept, faces[:2], None]), rng.choice(list(Source)))


def unruly_logs(log, rng, attempts):
    """The log after each attempt that the game allows."""
    for _ in range(attempts):
        try:
            log = log.after(any_entry(log.game, rng))
        except KismetError:
            continue
        yield log

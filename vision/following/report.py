"""An account in the game's terms: a landing, with whatever is in doubt about it."""

from kismet_table.engine.game.dice import DICE
from kismet_table.engine.game.doubts import Doubt
from kismet_table.engine.game.landing import Landing, SeenDie
from kismet_table.engine.game.throw import Source
from kismet_table.vision.following.account import Account
from kismet_table.vision.following.association import Assignment
from kismet_table.vision.following.motion import BLINK, Motion
from kismet_table.vision.following.tracks import Track

LAST_CALL = 3.0  # seconds since the last die came, after which the rest of a throw is overdue


def landing_of(
    account: Account, assignment: Assignment, motion: Motion, stray: bool, waited: float
) -> Landing:
    def in_view(track: Track) -> SeenDie:
        old = assignment.moved.get(track, track)
        die = old.die if track.die.doubt and old.face else track.die
        kept = track not in account.thrown
        moved = bool(kept and account.thrown and track.since > account.began - LAST_CALL)
        return SeenDie(die.face, kept, die.doubt, die.runner_up, old.identity, moved=moved)

    def remembered(track: Track) -> SeenDie:
        doubt = Doubt.WHICH_KEPT if track in account.guessed else track.die.doubt
        return SeenDie(track.face, True, doubt, identity=track.identity, remembered=True)

    # Of more than five, the doubtful ones and those that have lain longest are the likeliest spares.
    five = sorted(account.shown, key=lambda each: (each.die.doubt is not None, -each.since))[:DICE]
    dice = (*map(in_view, five), *map(remembered, account.keepers))
    start, end = motion.outage
    return Landing(
        Source.CAMERA,
        tuple(sorted(dice, key=lambda die: (die.face, die.identity))),
        doubts=_doubts(account, stray, overdue=waited >= LAST_CALL),
        number=account.number,
        chance=account.chance,
        after_outage=bool(max(0, account.landed_before - BLINK) <= start and end <= account.began),
    )


def _doubts(account: Account, stray: bool, overdue: bool) -> tuple[Doubt, ...]:
    shown, hold = len(account.shown), account.hold
    if shown >= DICE:
        return (Doubt.TOO_MANY,) * (shown > DICE)
    holds = {
        Doubt.TOO_FEW: not hold.is_whole,
        Doubt.WHICH_KEPT: hold.is_whole and not hold.is_sure,
        Doubt.STRAY: stray and hold.is_sure and account.thrown,
        Doubt.MAYBE_MOVED: account.may_be_set_down,
        Doubt.UNFINISHED: not overdue and (account.may_be_set_down or not hold.is_whole),
    }
    return tuple(doubt for doubt, holding in holds.items() if holding)


def gist(landing: Landing) -> object:
    """What is worth telling again when it changes."""
    known = (die for die in landing.dice if not (die.remembered and Doubt.TOO_FEW in landing.doubts))
    dice = [(die.face, die.doubt is None, die.identity, die.remembered) for die in known]
    return dice, landing.doubts, landing.is_likely

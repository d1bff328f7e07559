"""What became of saved games, in words."""

from collections import Counter

from msgspec import Struct

from kismet_table.scorekeeper.storage.migrations import Loss
from kismet_table.scorekeeper.storage.restoring import Fate
from kismet_table.scorekeeper.storage.salvage import Salvaged
from kismet_table.scorekeeper.views.sentences import games, listing

NAMED_LOSSES = 8
REMARKS = {
    Fate.HERE: "Already here",
    Fate.FURTHER: "Brought up to date",
    Fate.BRANCH: "Put under deleted games, for ending differently here",
    Fate.ERASED: "Erased here, and left out",
    Fate.UNFIT: "Damaged, and left out",
}


class Restoring(Struct):
    progress: float | None = None  # from 0 to 1; None while no backup is being restored


class Restored(Struct):
    text: str


def restored(fates: Counter[Fate]) -> str:
    remarks = (f"{remark}: {games(fates[fate])}." for fate, remark in REMARKS.items() if fates[fate])
    return " ".join([f"Added {games(fates[Fate.ADDED])}.", *remarks])


def salvaged(outcome: Salvaged) -> str:
    if not outcome.left_out:
        return _mended(outcome)
    replaced = (
        "The saved games were replaced by another file of games. "
        f"To add those that were here before, restore the backup {outcome.left_out}."
    )
    return f"{replaced} {_mended(outcome)}" if outcome.kept else replaced


def _mended(outcome: Salvaged) -> str:
    what = "damaged" if outcome.kept else "gone or out of date"
    kept = "".join(f" The damaged file is kept as {path}." for path in outcome.kept)
    if outcome.from_other:
        return (
            f"One of the two copies of the saved games was {what}, and was made again from the other.{kept}"
        )
    losses = [_loss(loss) for loss in outcome.losses[:NAMED_LOSSES]]
    if more := len(outcome.losses) - len(losses):
        losses.append(f"{more} more")
    if not outcome.has_key:
        losses.append("the key, so each device must join again")
    lost = f"Lost: {'; '.join(losses)}." if losses else "Nothing is known to be lost."
    saved = f"What was left of them, with the automatic copies, gave back {games(outcome.games)}."
    return f"The saved games were {'damaged' if outcome.kept else 'gone'}. {saved} {lost}{kept}"


def _loss(loss: Loss) -> str:
    about = ", ".join([listing(loss.players), loss.started[:10]] if loss.players else [loss.started[:10]])
    return f"{'' if loss.whole else 'the later turns of '}game {loss.game} ({about})"

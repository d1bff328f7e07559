"""`advise` and `odds`: the coach in a terminal."""

import json
import re
import sys

import click
import msgspec

from kismet_table.engine.coach.advice import Advice, put_into_words
from kismet_table.engine.coach.odds import THROWS, odds_under
from kismet_table.engine.coach.wording import Goal
from kismet_table.engine.errors import BadInput
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import Faces
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.solver.cache import cached_solution, solving
from kismet_table.engine.solver.endgame import above, check_endgame
from kismet_table.engine.solver.ranking import Position, rank
from kismet_table.engine.solver.solution import PROGRESS_STEPS, Solution, Solving
from kismet_table.home import solved_folder

rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="RULE,...",
    callback=lambda _context, _option, texts: Rules.parse(",".join(texts)),
    help=f"House rules: {', '.join(HouseRule)}.",
)


@click.command()
@click.argument("faces", nargs=-1)
@click.option("--roll", default=1, metavar="1|2|3", help="Which roll of the turn this is.  [default: 1]")
@click.option("--card", multiple=True, metavar="BOX=POINTS,...", help="The filled boxes: sixes=24,flush=35.")
@rules_option
@click.option("--beat", type=int, metavar="TOTAL", help="Play to end above TOTAL, with up to 3 boxes open.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def advise(
    faces: tuple[str, ...], roll: int, card: tuple[str, ...], rules: Rules, beat: int | None, as_json: bool
) -> None:
    """Rank every hold and box for five dice, and say why.

    For example: kismet-table advise 5 5 2 3 6 --roll 2 --card "Full House=35"
    """
    position = Position(Card.parse(",".join(card), rules), _parse_faces(faces), roll)
    if beat is not None:
        check_endgame(position.card)  # before the wait for the solver
    solution = _solution(rules)
    ranking = rank(solution, position, None if beat is None else above(beat))
    advice = put_into_words(solution, ranking, Goal(f"beat {beat}"))
    if as_json:
        click.echo(json.dumps({"options": msgspec.to_builtins(advice.options)}))
    else:
        _print(advice)


def _parse_faces(words: tuple[str, ...]) -> Faces:
    """As 5 5 2 3 6, 55236, 5,5,2,3,6 or 5-5-2-3-6."""
    parts = re.split(r"[\s,]+|(?<=\d)-", " ".join(words).strip(" ,"))
    dice = parts if len(parts) > 1 else list(parts[0])
    if not all(re.fullmatch("[1-6]", die) for die in dice):
        raise BadInput(f"Give each die as a number from 1 to 6, not {' '.join(words)!r:.60}.")
    return tuple(map(int, dice))


def _solution(rules: Rules) -> Solution:
    if solution := cached_solution(rules, solved_folder()):
        return solution
    label = "Solving the game, once for these rules"
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=PROGRESS_STEPS, label=label, file=sys.stderr, hidden=hidden) as bar:
        steps = solving(rules, solved_folder())
        while isinstance(step := next(steps), Solving):
            bar.update(round(step.progress * PROGRESS_STEPS) - bar.pos)
    return step


def _print(advice: Advice) -> None:
    """Under each move but the first stands why the first beats it."""
    heading = f"{' Chance  ' * (advice.goal == 'win')}Expected    Cost    Now  Bonus  Later  "
    click.echo(f"{heading}Move")
    for option in advice.options:
        chance = "" if option.chance is None else f"{option.chance:7.2%}  "
        parts = "".join(f"{part:7.1f}" for part in msgspec.structs.astuple(option.parts))
        toss_up = " (a toss-up)" if option.toss_up else ""
        click.echo(f"{chance}{option.expected:8.2f}  {option.cost:6.2f}{parts}  {option.reason}{toss_up}")
        if option is not advice.options[0] or len(advice.options) == 1:
            click.echo(f"{'':{len(heading) + 2}}{option.why}")
    if advice.note:
        click.echo(f"\n{advice.note}")


@click.command()
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each hand.")
def odds(rules: Rules, as_json: bool) -> None:
    """Give each hand's exact chance.

    That is its chance in one roll, and within three rolls when nothing else is played for.
    """
    if not as_json:
        click.echo(f"{'Hand':<22}{f'Ways in {THROWS:,}':>15}{'One roll':>10}{'Three rolls':>13}")
    for hand in odds_under(rules):
        if as_json:
            click.echo(json.dumps(msgspec.to_builtins(hand)))
        else:
            click.echo(f"{hand.hand:<22}{hand.ways:>15,}{hand.one_roll:>10.2%}{hand.three_rolls:>13.2%}")

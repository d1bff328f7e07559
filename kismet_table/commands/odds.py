"""`kismet-table odds`: how likely each hand is."""

import json

import click
import msgspec

from kismet_table.commands._rules import rules_option
from kismet_table.engine.coach.odds import THROWS, odds
from kismet_table.engine.game.rules import Rules


@click.command("odds")
@rules_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each hand.")
def command(rules: Rules, as_json: bool) -> None:
    """Give each hand's exact chance.

    That is its chance in one roll, and within three rolls when nothing else is played for.
    """
    if not as_json:
        click.echo(f"{'Hand':<22}{f'Ways in {THROWS:,}':>15}{'One roll':>10}{'Three rolls':>13}")
    for hand in odds(rules):
        if as_json:
            click.echo(json.dumps(msgspec.to_builtins(hand)))
        else:
            click.echo(f"{hand.hand:<22}{hand.ways:>15,}{hand.one_roll:>10.2%}{hand.three_rolls:>13.2%}")

"""The `--rules` option, which `advise` and `odds` share."""

import click

from kismet_table.engine.game.rules import HouseRule, Rules

rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="RULE,...",
    callback=lambda _context, _option, texts: Rules.parse(",".join(texts)),
    help=f"House rules: {', '.join(HouseRule)}.",
)

"""The `--rules` option, which `advise` and `odds` share."""

import click

from engine.rules import HouseRule, Rules

rules_option = click.option(
    "--rules",
    default="",
    metavar="RULE,...",
    callback=lambda _context, _option, text: Rules.parse(text),
    help=f"House rules: {', '.join(HouseRule)}.",
)

"""Fits the follower's weights from nothing: python -m training.play"""

import argparse
from pathlib import Path

import msgspec

from training.play.composer import Action
from training.play.fit import SEEDS, examples_of, fitted_to

SHIPPED = Path(__file__).parents[2] / "vision" / "following" / "weights.json"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the follower's weights on composed play.")
    parser.add_argument("out", type=Path, help=f"the shipped weights are {SHIPPED}")
    parser.add_argument("--evenings", type=int, default=len(SEEDS), help="of six turns each")
    parser.add_argument(
        "--without", nargs="+", type=Action, default=[], help="actions to leave out of the fit"
    )
    options = parser.parse_args()
    weights = fitted_to(examples_of(range(SEEDS.start, SEEDS.start + options.evenings)), options.without)
    options.out.write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    main()

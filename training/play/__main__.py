"""Fits the follower's weights from nothing: python -m training.play"""

import argparse
import json
from pathlib import Path

from training.play.fit import Lessons
from training.play.replay import imagined

WEIGHTS = Path(__file__).parents[2] / "vision" / "following" / "weights.json"
FIRST_SEED = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits the follower's weights on simulated play.")
    parser.add_argument("--evenings", type=int, default=300, help="of three turns each")
    lessons = Lessons()
    for seed in range(FIRST_SEED, FIRST_SEED + parser.parse_args().evenings):
        lessons.learn_from(*imagined(seed), playing=seed % 2 == 0)
    WEIGHTS.write_text(json.dumps(lessons.fitted(), indent=1) + "\n")
    print(f"{len(lessons.names)} weights are in {WEIGHTS}")


if __name__ == "__main__":
    main()

import random

import numpy as np
import pytest

from benchmarks import strategies
from kismet_table.engine.coach.advice import put_into_words
from kismet_table.engine.coach.outlook import outlooks
from kismet_table.engine.coach.wording import Goal
from kismet_table.engine.game.card import Card
from kismet_table.engine.game.dice import ALL_ROLLS, FACES
from kismet_table.engine.game.rules import HouseRule, Rules
from kismet_table.engine.solver.endgame import above
from kismet_table.engine.solver.ranking import Position, rank
from tests.engine.coach.listener import Move, gain, hear
from tests.engine.playing import card_with_open, dice
from tests.solved import solved

RULE_SETS = [
    "",
    "joker,flat-bonus,mixed-two-pair",
    "down-the-card",
    "no-penalty,small-straight,five-is-full-house,flat-bonus",
]
POSITIONS = 500  # under each
PARTS = ("now", "bonus", "later")


def advice(card, faces, roll, target=None):
    return put_into_words(solved(), rank(solved(), Position(card, dice(faces), roll), target), Goal())


def random_position(rules, rng):
    """Basic boxes hold about three of their face, so that the bonus is often at stake."""
    card = Card(rules)
    for _ in range(rng.randrange(len(rules.boxes))):
        box = rng.choice(card.fillable)
        points = (
            box.face * rng.choice([0, 2, 3, 3, 4, 4, 5])
            if box.face
            else rng.choice(rules.possible_points(box))
        )
        card = card.written(box, points)
    faces = rng.choices(rng.sample(FACES, rng.choice([1, 2, 2, 3, 3, 6, 6, 6])), k=5)
    return Position(card, tuple(faces), rng.randint(1, 3))


def test_the_rule_sets_cover_every_house_rule():
    assert Rules.parse(",".join(RULE_SETS)).house == set(HouseRule)


@pytest.mark.parametrize("rules", [Rules.parse(each) for each in RULE_SETS], ids=str)
def test_every_why_is_true_and_names_the_part_that_decides(rules):
    solution, rng, heard = solved(rules), random.Random(0), set()
    points = [
        {
            box: np.array([rules.points(box, roll, kismet_scored=joker) for roll in ALL_ROLLS])
            for box in rules.boxes
        }
        for joker in (False, True)
    ]
    for _ in range(POSITIONS):
        position = random_position(rules, rng)
        card = position.card
        is_race = len(card.open_boxes) <= 2 and rng.random() < 0.7
        ranking = rank(solution, position, above(card.total + rng.randrange(60)) if is_race else None)
        options = put_into_words(solution, ranking, Goal()).options
        best, *others = (
            Move(card, *each, points[card.kismet_scored])
            for each in zip(options, outlooks(solution, ranking), strict=True)
        )
        assert (
            best.said.why == others[0].said.why
            if others
            else "box" in best.said.why or "card" in best.said.why
        )
        for other in others:
            said, parts = other.said, other.outlook.parts
            filled = sum(card.boxes.values())
            assert abs(filled + parts.now + parts.bonus + parts.later - said.expected) < 0.002
            assert abs(filled + said.parts.now + said.parts.bonus + said.parts.later - said.expected) < 0.002
            try:
                made, credited = hear(said.why, best, other)
            except (AssertionError, StopIteration, AttributeError) as error:
                raise AssertionError(f"{position}: {said.why}") from error
            heard |= made
            if best.outlook.option.chance != other.outlook.option.chance:
                assert "win" in said.why
            elif best.said.expected - said.expected > 0.01:
                assert max(PARTS, key=lambda part: gain(part, best, other)) in credited, said.why
    assert len(heard) >= 10


@pytest.mark.parametrize(
    ("card", "faces", "roll", "why"),
    [
        ("", "66666", 3, "Sixes helps the bonus more, but Kismet scores 50 more now."),
        (
            "aces=3,deuces=6,treys=9,fours=12,fives=20",
            "66664",
            3,
            "Four of a Kind scores 29 more now, "
            "but Sixes leaves that box open for later and earns the 55 bonus.",
        ),
        (
            "",
            "55236",
            1,
            "Keeping 5-5 gets more 5s for the bonus than 5-5-2, and scores a little more this turn.",
        ),
        (
            str(card_with_open("flush", "kismet")),
            "12346",
            3,
            "A zero in Kismet leaves Flush open for a better roll.",
        ),
        (
            str(card_with_open("straight", "flush")),
            "12345",
            3,
            "Straight scores 30 while Flush would get a zero.",
        ),
        (str(card_with_open("flush")), "12346", 3, "Flush is the only box left."),
    ],
)
def test_why_the_best_move_beats_the_next(card, faces, roll, why):
    assert advice(Card.parse(card), faces, roll).options[0].why == why


def test_the_parts_of_a_last_turn_are_exact():
    held = advice(card_with_open("sixes", fours=20, fives=25), "66123", 2).option_for((6, 6))
    another_six = 1 - (5 / 6) ** 3
    assert (held.parts.now, held.parts.bonus, held.parts.later) == pytest.approx(
        (12 + 3, 35 * another_six + 20 / 216, 0), abs=0.001
    )


def test_the_bonus_part_is_what_simulated_games_earn():
    games = strategies.play(solved(), strategies.advice, 2000, np.random.default_rng(1))
    earned = games.totals - games.points.sum(axis=0)
    assert solved().bonus_to_come[solved().state_of(Card())][0] == pytest.approx(earned.mean(), abs=1.5)

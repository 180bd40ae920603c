"""Under any allowed numbers, bots, warnings, plans, suggestions and the review all work."""

import random

import pytest

from games.analysis.reviewer import Reviewer
from games.bots import LEVELS, choose
from games.bots.chances import chances
from games.bots.matches import LAST_ROUND
from games.bots.plans import suggesting
from games.bots.plans.steps import foresee
from games.bots.threats import is_castle_safe, threats_to
from games.engine.action_format import action_to_json
from games.engine.actions import Attack, Build
from games.engine.records import Record
from games.engine.rules import new_games_rules
from games.engine.setup import new_game
from games.engine.turn import apply
from games.maps import built_in_maps
from games.models.limits import MAX_MOVES_A_TURN
from games.table.suggestion import suggest
from tests.support.house_rules import EXTREMES, random_rules

RULES = {name: new_games_rules(each) for name, each in EXTREMES.items()}
RULES |= {f"seed {seed}": random_rules(random.Random(seed)) for seed in range(3)}


def played(rules, levels, seed=1):
    """The game's record, and each position with the action that was taken in it."""
    rng = random.Random(seed)
    board = built_in_maps()["the-narrows" if len(levels) == 2 else "three-crowns"]
    start = state = new_game(board, len(levels), rules)
    actions, steps, dice, this_turn = [], [], [], 0

    def throw():
        dice.append(rng.randint(1, 6))
        return dice[-1]

    while state.seat is not None and state.round <= LAST_ROUND:
        seat, action = state.seat, choose(levels[state.seat], state, rng)
        steps.append((state, action))
        state = apply(state, seat, action, throw)[0]
        actions.append({"seat": seat, **action_to_json(action), "dice": dice[:]})
        dice.clear()
        this_turn = this_turn + 1 if state.seat == seat else 0
        assert this_turn < MAX_MOVES_A_TURN, "The bot goes round in circles"
    return Record(tuple(levels), start, actions), steps, state


def check_advice(steps, rng, samples):
    for state, _ in rng.sample([each for each in steps if each[0].round], samples):
        assert sum(chances(state)) == pytest.approx(1)
        assert all(0 < each.chance < 1 + 1e-9 for each in threats_to(state, state.seat))
        advice = suggest(state, "")
        assert advice.text
        assert " 0 " not in advice.reason
        plan = suggesting.suggest(state, state.seat)
        assert not any(each.obstacle for each in foresee(state, state.seat, plan)[0])


def check_no_castle_is_attacked_unwarned(steps):
    for index, (state, action) in enumerate(steps):
        if isinstance(action, Attack) and (held := state.islands[action.target]).castle:
            before = next(each for each, _ in steps[index::-1] if each.seat != state.seat)
            assert not before.round or not is_castle_safe(before, held.seat)
            return


def check_review(record, rng, samples):
    reviewer = Reviewer(record)
    for number in rng.choices(range(reviewer.total), k=samples):
        report = reviewer.report(number)
        assert 0 <= report["cost"] <= 1
        assert sum(report["luck"]) == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("name", RULES)
def test_every_level_plays_on_to_the_end_and_is_advised_and_reviewed(name):
    rng = random.Random(name)
    record, steps, last = played(RULES[name], rng.sample(LEVELS, len(LEVELS)))
    assert last.phase == "over" or last.round > LAST_ROUND
    check_no_castle_is_attacked_unwarned(steps)
    check_advice(steps, rng, samples=3)
    check_review(record, rng, samples=1)


@pytest.mark.parametrize(
    ("piece", "useless"),
    [("city", {"other_roll_pay": {"city": 0}}), ("defense", {"combat_table": {"defense": -2}})],
)
def test_the_normal_bot_buys_no_piece_that_the_numbers_make_useless(piece, useless):
    def buys_it(house_rules):
        games = (played(new_games_rules(house_rules), ["normal"] * 3, seed) for seed in range(3))
        actions = (action for _, steps, _ in games for _, action in steps)
        return any(isinstance(action, Build) and action.piece == piece for action in actions)

    assert (buys_it({}), buys_it(useless)) == (True, False)

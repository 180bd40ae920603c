import random

import pytest

from games.bots import LEVELS, choose
from games.bots.hard.network import Networks, shipped_weights
from games.bots.hard.strategist import Strategist
from games.bots.matches import chooser, play
from games.bots.trials.tally import Tally
from games.engine.actions import EndTurn
from games.engine.cards import cards
from games.engine.dice import seeded_dice
from games.engine.rules import Costs, Rules
from games.engine.setup import new_game
from games.engine.turn import apply, legal_actions
from games.maps import built_in_maps
from games.maps.reading import read_map_file

KNOWN_WORLD = built_in_maps()["known-world"]
NARROWS = built_in_maps()["the-narrows"]


def finish_turn(level, state, rng):
    """The actions that it took. The engine refuses any that is illegal."""
    seat, actions, dice = state.seat, [], seeded_dice(rng)
    while state.seat == seat and state.phase != "setup":
        actions.append(choose(level, state, rng))
        state, _ = apply(state, seat, actions[-1], dice)
        assert len(actions) < 300, actions[-10:]
    return actions


def random_costs(rng):
    def price():
        due = [rng.randrange(5) for _ in range(rng.choice([1, 1, 2, 2, 3, 9]))]
        return tuple(due.count(slot) for slot in range(5))

    return Costs(*(price() for _ in Costs._fields))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("map_id", "seats"), [("the-narrows", 2), ("three-crowns", 3)])
def test_equal_bots_play_a_game_to_its_end(level, map_id, seats):
    start = new_game(built_in_maps()[map_id], seats)
    *_, last = play(start, [chooser(level)] * seats, random.Random(1))
    assert last.phase == "over"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_finishes_turns_that_somebody_else_left_half_played(level):
    rng, tried = random.Random(2), 0
    for seats in (2, 3, 4):
        start = new_game(KNOWN_WORLD, seats, Rules(random_costs(rng), round_limit=40))
        states = list(play(start, [chooser("random")] * seats, rng))
        for state in rng.sample(states[seats:-1], 8):
            tried += bool(finish_turn(level, state, rng))
    assert tried == 24


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_beats_a_player_who_only_ever_passes(level):
    def passer(state, rng):
        return legal_actions(state)[-1]

    *_, last = play(new_game(KNOWN_WORLD, 2), [passer, chooser(level)], random.Random(3))
    assert last.winner == 1
    assert last.round < 50


@pytest.mark.parametrize("level", LEVELS)
def test_a_huge_hand_on_the_largest_map_is_a_turn_of_modest_length(level):
    rows = [f"i{n},{n % 6 + 1},ore,i{n // 2}|i{n - 1},{n % 20},{n // 20}" for n in range(1, 200)]
    text = "\n".join(["name,number,resource,neighbours,x,y", "i0,1,wood,,0,0", *rows])
    rng = random.Random(4)
    game = play(new_game(read_map_file(text.encode()), 4), [chooser(level)] * 4, rng)
    state = next(state for state in game if state.phase == "building")
    actions = finish_turn(level, state.with_hand(state.seat, cards(12, 12, 12, 12, 12)), rng)
    assert 20 < len(actions) < 150


def test_an_answer_does_not_depend_on_what_the_process_was_asked_before():
    states = list(play(new_game(NARROWS, 2), [chooser("hard")] * 2, random.Random(5)))[:-1:3]
    answers = [choose("hard", state, random.Random(6)) for state in states]
    newcomer = Strategist(Networks(shipped_weights()))
    assert [newcomer(state, random.Random(6)) for state in reversed(states)] == answers[::-1]
    assert set(answers) != {EndTurn()}


@pytest.mark.parametrize(
    ("strong", "weak", "games"), [("normal", "easy", 60), ("hard", "normal", 10)]
)
def test_the_stronger_level_wins_most_games(strong, weak, games):
    """`normal` wins about 70% of its games, and 60 of them show a majority on nearly any seed."""
    tally = Tally(new_game(KNOWN_WORLD, 2), [chooser(strong), chooser(weak)], 7, rotate=True)
    for _ in range(games):
        tally.play_game()
    assert tally.wins_by_bot[0] > games / 2


def test_nobody_is_to_move_in_a_finished_game():
    *_, last = play(new_game(NARROWS, 2), [chooser("easy")] * 2, random.Random(8))
    with pytest.raises(ValueError, match="over"):
        choose("easy", last, random.Random(8))

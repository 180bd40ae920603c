import json
import random
from itertools import repeat

import numpy as np
import pytest

from benchmarks import strength
from games.bots.hard.evaluation import features
from games.bots.hard.inputs import INPUTS
from games.bots.hard.network import WEIGHTS_FILE, Networks
from games.bots.player import horizon_of
from games.bots.position import position_of
from games.bots.styles import NORMAL
from games.engine.rules import Rules
from games.engine.setup import new_game
from games.maps import built_in_maps
from training import model
from training.command import main
from training.experience import Batch, Trail, trails
from training.learning import Learner
from training.tables import any_start, any_style, positions


@pytest.fixture
def short_games(monkeypatch):
    start = new_game(built_in_maps()["the-sound"], 2, Rules().at_pace(3))
    monkeypatch.setattr("training.learning.any_start", lambda rng, paces: start)


def train(folder, *arguments):
    assert main([str(folder / "weights.json"), *map(str, arguments)]) == 0
    return json.loads((folder / "weights.json").read_text())


def game(seats=2, rolls=1):
    start = new_game(built_in_maps()["the-sound"], seats, Rules().at_pace(rolls))
    return start, list(positions(start, [NORMAL] * seats, random.Random(1)))


def test_the_network_adds_up_its_views_of_the_rivals():
    first = {INPUTS[0]: [1, -3], INPUTS[1]: [-1, 0], "bias": [0.5, 0]}
    network = {"first": first, "second": [[2, 9, -1]], "output": [1, 9, -1, 3]}
    networks = Networks({"duel": network, "crowd": network})
    # The first unit sees 1.5 and 0.5, and the second nothing; the deep unit makes 3 of that.
    rest = (0.0,) * (len(INPUTS) - 2)
    assert networks.chance([(2.0, 1.0, *rest), (1.0, 1.0, *rest)]) == pytest.approx(
        0.8808, abs=1e-4
    )


def test_each_input_has_its_own_name():
    state = game(rolls=3)[1][1].with_hand(0, (0, 0, 0, 0, 7)).with_hand(1, (4, 0, 0, 0, 0))
    (values,) = features(position_of(state, 0), horizon_of(state, 0), True)
    named = dict(zip(INPUTS, values, strict=True))
    assert len(named) == len(INPUTS)
    assert [named["me.hand.ore"], named["rival.hand.wood"]] == pytest.approx(np.log([8, 5]))
    assert (named["posted"], named["four_players"], named["pace"]) == (1, 0, 2)


@pytest.mark.parametrize("rivals", [1, 2, 3])
def test_training_and_the_site_compute_the_same_chance(rivals):
    rng = np.random.default_rng(rivals)
    stored = model.written(model.fresh(rng))
    layers, inputs = model.read(stored), rng.random((1, 3, len(INPUTS)))
    seen = [tuple(row) for row in inputs[0, :rivals].tolist()]
    expected = pytest.approx(Networks({"duel": stored, "crowd": stored}).chance(seen), abs=1e-6)
    assert model.predict(layers, inputs, np.arange(3)[None] < rivals)[0] == expected
    assert model.QuickNetworks(layers, layers).chance(seen) == expected


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    layers = [layer.astype(float) for layer in model.fresh(rng)]
    inputs, targets = rng.random((3, 3, len(INPUTS))), rng.random(3)
    present = np.tri(3)

    def loss(at, shift):
        moved = [layer + shift if place == at else layer for place, layer in enumerate(layers)]
        guesses = model.predict(moved, inputs, present)
        return -np.mean(targets * np.log(guesses) + (1 - targets) * np.log(1 - guesses))

    for at, slope in enumerate(model.gradient(layers, inputs, present, targets)):
        shift = 1e-7 * rng.normal(size=slope.shape)
        expected = (loss(at, shift) - loss(at, -shift)) / 2
        assert (slope * shift).sum() == pytest.approx(expected, rel=1e-4)


def test_a_turn_of_several_rolls_is_one_example():
    start, states = game(rolls=3)
    found = trails(start, states, [0, 1])
    assert len(found[1].ends) == states[-1].round - 1
    assert [trail.result for trail in found] == [states[-1].winner == seat for seat in (0, 1)]


def test_a_turn_that_never_ends_is_cut_short(monkeypatch):
    start, _ = game()
    monkeypatch.setattr("training.tables.play", lambda *_: repeat(start))
    assert sum(1 for _ in positions(start, [], random.Random(1))) == 50_000


def test_targets_lead_back_from_the_result_or_from_the_last_guess():
    seen = [(0.0,) * len(INPUTS)]
    undecided = [np.zeros_like(layer) for layer in model.fresh(np.random.default_rng(1))]
    batch = Batch([Trail([(seen, seen)] * 2, result) for result in (1.0, 0.0, None)])
    targets = batch.examples(dict.fromkeys(model.TABLES, undecided))["duel"].targets
    assert targets[::2] == pytest.approx([0.82, 1, 0.17, 0, 0.5, 0.5], abs=0.01)


def test_the_same_seed_gives_the_same_weights(tmp_path, short_games):
    first, again, other = (
        train(tmp_path, "--seed", seed, "--cheap", 2, "--self-play", games, "--blend", 1)
        for seed, games in ((1, 1), (1, 1), (2, 0))
    )
    assert first == again != other


def test_a_checkpoint_is_what_a_shorter_run_gives(tmp_path, monkeypatch):
    monkeypatch.setattr("training.learning._GAMES_A_BATCH", 1)
    monkeypatch.setattr("training.command._GAMES_A_CHECKPOINT", 1)
    longer = train(tmp_path, "--cheap", 2, "--checkpoints", tmp_path)
    checkpoint = json.loads((tmp_path / "cheap-1.json").read_text())
    assert train(tmp_path, "--cheap", 1) == checkpoint != longer


def test_a_new_input_counts_for_nothing_until_it_is_trained(tmp_path, short_games):
    old = train(tmp_path, "--from", WEIGHTS_FILE)
    for table in model.TABLES:
        del old[table]["first"]["pace"]
    (tmp_path / "old.json").write_text(json.dumps(old))
    classic, swift = ([(0.5,) * (len(INPUTS) - 1) + (pace,)] for pace in (0, 2))
    assert Networks(old).chance(swift) == pytest.approx(Networks(old).chance(classic))

    new = train(tmp_path, "--from", tmp_path / "old.json", "--only", "pace", "--cheap", 6)
    assert Networks(new).chance(classic) == pytest.approx(Networks(old).chance(classic), abs=1e-12)
    assert Networks(new).chance(swift) != pytest.approx(Networks(old).chance(swift))


def test_a_few_games_from_nothing_teach_it_who_is_winning(monkeypatch):
    start = new_game(built_in_maps()["the-sound"], 2)
    monkeypatch.setattr("training.learning.any_start", lambda rng, paces: start)
    monkeypatch.setattr("training.learning._GAMES_A_BATCH", 10)
    learner, rng = Learner(seed=1), random.Random(1)
    unseen = [
        trail
        for _ in range(30)
        for trail in trails(start, positions(start, [any_style(rng)] * 2, rng), [0, 1])
        if trail.result is not None
    ]

    def error():
        networks = Networks(learner.weights())
        return np.mean([(networks.chance(one.ends[-1][1]) - one.result) ** 2 for one in unseen])

    assert error() > 0.23  # to say "even" every time scores 0.25
    list(learner.watch(60, rate=0.01))
    assert error() < 0.19


def test_the_games_cover_every_size_of_table_pace_and_house_rule():
    rng = random.Random(1)
    starts = [any_start(rng) for _ in range(400)]
    kinds = {(len(one.hands), one.rules.rolls, bool(one.rules.house_prices)) for one in starts}
    assert len(kinds) == 3 * 3 * 2
    assert any(start.rules.round_limit for start in starts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--only", "luck", "--from", WEIGHTS_FILE], "no input is called luck"),
        (["--only", "pace"], "--only needs weights"),
        (["--from", __file__], "can't read weights"),
        (["--cheap", "-1"], "isn't a whole number"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_written(tmp_path, capsys, arguments, message):
    with pytest.raises(SystemExit):
        train(tmp_path, *arguments)
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_strength_is_given_with_its_interval(capsys):
    assert strength.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998
    strength.main(["normal", "easy", "--games", "2", "--seed", "4"])
    assert capsys.readouterr().out == "2 of 2 (100%, 34% to 100%); 0 unfinished\n"

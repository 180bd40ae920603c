"""What a series of games between bots counts, and which findings it makes."""

import json
import random
from collections import Counter

import pytest

from games.bots.matches import chooser, dice_source, moves
from games.bots.trials.estimates import Share, mean_of
from games.bots.trials.figures import figures_of
from games.bots.trials.findings import findings_of
from games.bots.trials.tally import MIXED, Counts, Tally
from games.editions.trial.queue import GAMES, SEED
from games.engine.rules import PURCHASES, new_games_rules
from games.engine.setup import new_game
from games.maps import built_in_maps
from tests.support.trials import mirrored_map, unfair_map

SWIFT = new_games_rules({"rolls": 3})
FOUR = new_game(built_in_maps()["the-narrows"], 4, SWIFT)


def counts_of(start, games):
    tally = Tally(start, [MIXED] * len(start.hands), 1)
    for _ in range(games):
        tally.play_game()
    return tally.counts


def found(counts, start=FOUR):
    return {(each.code, *each.about) for each in findings_of(figures_of(counts, start), start)}


def blamed_at_each_look(board):
    """What the site's trial of a duel calls unfair, after each of its games."""
    start = new_game(board, 2, SWIFT)
    tally = Tally(start, [MIXED, MIXED], SEED)
    for games in range(1, GAMES + 1):
        tally.play_game()
        findings = findings_of(figures_of(tally.counts, start), start, is_running=games < GAMES)
        yield {name for each in findings if each.is_unfair for name in each.about}


def test_a_planted_unfair_map_is_called_unfair():
    assert {"i0", "i9"} in blamed_at_each_look(unfair_map())


def test_a_mirrored_map_is_at_no_moment_called_unfair():
    assert list(blamed_at_each_look(mirrored_map())) == [set()] * GAMES


def test_a_fair_share_is_seldom_doubted_however_often_it_is_looked_at():
    rng, doubted, outside_error_bar = random.Random(1), 0, 0
    for _ in range(200):
        wins, looks = 0, []
        for games in range(1, 501):
            wins += rng.random() < 0.25
            if games % 10 == 0:
                looks.append(Share(wins, games))
        doubted += any(look.side_of(0.25, 0.05) for look in looks)
        outside_error_bar += any(
            not each.estimate.low < 0.25 < each.estimate.high for each in looks
        )
    assert doubted <= 10 < 40 < outside_error_bar


def test_error_bars_agree_with_published_values():
    assert Share(81, 263).estimate[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998
    assert Share(0, 20).estimate[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert mean_of({1: 1, 2: 1, 3: 1, 4: 1, 5: 1}) == pytest.approx((3, 1.037, 4.963), abs=0.07)
    assert mean_of({7: 1}) is None


def even_counts(**changes):
    even = {
        "games": 500,
        "seat_wins": dict.fromkeys("0123", 125),
        "lead_changes": {"0": 200, "2": 300},
        "bought": dict.fromkeys(PURCHASES, 400),
    }
    return Counts.from_json(even | changes)


@pytest.mark.parametrize(
    ("changes", "findings"),
    [
        ({}, set()),
        ({"seat_wins": {"0": 150, "1": 120, "2": 120, "3": 110}}, set()),
        ({"seat_wins": {"0": 170, "1": 110, "2": 110, "3": 110}}, {("strong_seat", "0")}),
        ({"seat_wins": {"0": 140, "1": 140, "2": 140, "3": 80}}, {("weak_seat", "3")}),
        ({"seat_wins": dict.fromkeys("0123", 50)}, {("never_end",)}),
        ({"seat_wins": dict.fromkeys("0123", 122)}, set()),
        ({"sites": {"tollgate": 6}, "site_wins": {"tollgate": 5}}, set()),
        ({"sites": {"tollgate": 99}, "site_wins": {"tollgate": 55}}, {("strong_site", "tollgate")}),
        ({"styles": {"rusher": 400}, "style_wins": {"rusher": 180}}, {("strong_style", "rusher")}),
        ({"early_knock_outs": 140}, set()),
        ({"early_knock_outs": 200}, {("early_knock_outs",)}),
        ({"lead_changes": {"0": 350, "1": 150}}, {("settled_lead",)}),
        ({"bought": dict.fromkeys(PURCHASES, 400) | {"city": 9}}, {("unbought", "city")}),
    ],
)
def test_a_finding_takes_more_than_chance(changes, findings):
    assert found(even_counts(**changes)) == findings


def test_an_upgrade_that_the_rules_leave_out_is_not_missed():
    start = new_game(FOUR.board, 4, new_games_rules({"upgrade_tokens": [3, 0]}))
    counts = even_counts(bought=dict.fromkeys(PURCHASES[:-1], 400))
    assert (found(counts), found(counts, start)) == ({("unbought", "upgrade2")}, set())


def test_the_counts_are_those_of_the_games_own_events():
    players, rng = [chooser("normal")] * 4, random.Random("3/0")
    steps = list(moves(FOUR, players, rng, dice_source(rng)))
    events, winner = [event for _, events in steps for event in events], steps[-1][0].winner
    tally = Tally(FOUR, players, 3)
    tally.play_game()
    counts = tally.counts
    (home,) = (e["island"] for e in events if e["kind"] == "castle_placed" and e["seat"] == winner)
    turns = {(state.round, state.seat) for state, _ in steps if state.phase == "income"}
    assert (counts.seat_wins, +counts.site_wins) == ({str(winner): 1}, {home: 1})
    assert counts.turns == {str(len(turns)): 1}
    assert counts.attacks == Counter(each["target"] for each in events if "against" in each)
    assert counts.early_knock_outs == any(state.out and state.round <= 2 for state, _ in steps)


def test_a_series_that_stops_after_every_action_plays_the_same_games():
    stored = None
    while not stored or stored["counts"]["games"] < 2:
        tally = Tally(FOUR, [MIXED] * 4, 1)
        if stored:
            tally.resume(Counts.from_json(stored["counts"]), stored["bookmark"])
        tally.play_game(until=0)
        stored = json.loads(
            json.dumps({"counts": vars(tally.counts), "bookmark": tally.bookmark()})
        )
    assert tally.counts == counts_of(FOUR, 2)

"""Reviews of whole games. Nothing here depends on the evaluation's exact weights."""

import json
import random
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from games import bots
from games.analysis import Reviewer, judge_attempt, reason_for, review, reviewer, summarise
from games.engine.action_format import read_action
from games.engine.actions import BankTrade, EndTurn, Roll
from games.engine.records import final_state, parse_record, replay
from games.engine.turn import legal_actions
from games.maps import built_in_maps
from games.table.suggestion import suggest
from tests.support.bot_games import bot_game, take

RECORDS = Path(__file__).parent.parent / "records"
GAMES = {
    "duel": lambda: bot_game(["easy", "normal"], 1, rounds=12),
    "three, Brisk": lambda: bot_game(["random", "easy", "easy"], 2, rounds=5, rolls=2),
    "four, Swift, to a limit": lambda: bot_game(["easy"] * 4, 3, rounds=3, rolls=3, round_limit=5),
    "house prices": lambda: bot_game(["easy"] * 2, 4, rounds=8, costs={"army": {"wool": 1}}),
    "trades": lambda: sample("every-action"),
    "a resignation": lambda: sample("three-players-with-resignation"),
}


def sample(name):
    return parse_record((RECORDS / f"{name}.json").read_bytes(), built_in_maps())


@cache
def reviewed(name):
    record = GAMES[name]()
    return record, review(record)


def cut(record, upto, more=()):
    return replace(record, actions=[*record.actions[:upto], *more], dice_seed=None)


def played_out(state, actions, rng):
    """The engine refuses whatever is illegal."""
    entries = []
    for action in actions:
        entry, state = take(state, action, rng)
        entries.append(entry)
    return entries


@pytest.mark.parametrize("name", GAMES)
def test_every_turn_has_chances_and_the_dice_give_one_what_they_take_from_another(name):
    record, found = reviewed(name)
    starts = {
        index + 1: step.state
        for index, step in enumerate(replay(record))
        if any(event["kind"] == "turn_began" for event in step.events)
    }
    assert [point["action"] for point in found["chances"]] == list(starts)
    for point in found["chances"]:
        assert sum(point["seats"]) == pytest.approx(1)
        assert not any(point["seats"][seat] for seat in starts[point["action"]].out)
    luck = [seat["luck"] for seat in found["seats"]]
    assert any(luck)
    assert sum(luck) == pytest.approx(0, abs=0.01)
    assert json.loads(json.dumps(found)) == found


@pytest.mark.parametrize("name", GAMES)
def test_the_better_turn_is_legal_and_never_itself_a_mistake(name):
    record, found = reviewed(name)
    assert found["mistakes"]
    for seed, mistake in enumerate(found["mistakes"][:6]):
        state = final_state(cut(record, mistake["action"]))
        assert state.seat == mistake["seat"]
        better = played_out(state, map(read_action, mistake["better"]), random.Random(seed))
        again = Reviewer(cut(record, mistake["action"], better))
        *_, turn = (
            report
            for report in map(again.report, range(max(0, again.total - 2), again.total))
            if report["action"] <= mistake["action"]
        )
        assert turn["mistake"] is None or turn["mistake"]["action"] < mistake["action"]
        assert judge_attempt(state, better, mistake)["verdict"] == "best"
        repeated = judge_attempt(state, mistake["played"], mistake)
        assert (repeated["verdict"], repeated["lost"]) == ("same", mistake["lost"])


def close_finishes():
    """Games that the last mover won by building, and where that turn's choices began.

    The rules alone say what is at stake there, so no weights can change it.
    """
    for seed in range(100):
        record = bot_game(["normal", "normal"], seed, round_limit=6)
        steps = list(replay(record))
        index = max(place for place, step in enumerate(steps) if step.action == Roll()) + 1
        state, peaceful = steps[index - 1].state, not any(step.dice for step in steps[index:])
        won = state.phase == "building" and steps[-1].state.winner == state.seat == 1
        if won and peaceful and squandered(state)[1].winner == 0:
            yield record, index, state


def squandered(state):
    """The rest of the turn, with every card that it will take fed to the bank."""
    seat, entries = state.seat, []
    while state.seat == seat:
        trades = [action for action in legal_actions(state) if isinstance(action, BankTrade)]
        entry, state = take(state, trades[0] if trades else EndTurn(), None)
        entries.append(entry)
    return entries, state


def test_a_planted_blunder_comes_out_on_top():
    record, index, state = next(close_finishes())
    found = review(cut(record, index, squandered(state)[0]))
    top = found["mistakes"][0]
    assert (top["action"], top["seat"]) == (index, state.seat)
    assert top["lost"] == 1
    assert reason_for(top).startswith("That would have won the game in this very turn.")
    assert found["seats"][state.seat]["costliest"][0] == top


def test_slices_in_any_order_make_the_same_review():
    record, whole = reviewed("duel")
    numbers = reversed(range(Reviewer(record).total))
    stored = [json.dumps(Reviewer(record).report(number)) for number in numbers]
    assert summarise([json.loads(each) for each in reversed(stored)], 2) == whole


def test_a_long_game_is_judged_from_near_its_end_and_sampled_before(monkeypatch):
    record, whole = reviewed("duel")
    monkeypatch.setattr(reviewer, "_MOST_JUDGED", 4)
    monkeypatch.setattr(reviewer, "_MOST_CHARTED", 5)
    assert review(record)["chances"] == whole["chances"]  # as the command promises
    sliced = reviewer.Reviewer(record)
    found = summarise([sliced.report(number) for number in range(sliced.total)], 2)
    assert len(whole["chances"]) > 9 >= len(found["chances"])
    assert found["chances"][0] == whole["chances"][0]
    assert found["chances"][-4:] == whole["chances"][-4:]
    assert sum(seat["turns"] for seat in found["seats"]) == 4
    assert found["judged_from"] > 1
    assert whole["judged_from"] is None


@pytest.mark.parametrize("upto", range(6))
def test_a_record_may_stop_anywhere(upto):
    found = review(cut(sample("stops-on-a-wild-roll"), upto))
    assert bool(found["chances"]) == (upto >= 2)


@pytest.mark.parametrize(("seats", "rolls"), [(2, 1), (3, 2)])
def test_a_player_who_takes_every_suggestion_is_blamed_for_nothing(seats, rolls):
    record = bot_game(["easy"] * seats, 1, rounds=1, rolls=rolls)
    state, rng, entries = record.start, random.Random(5), []
    while state.seat is not None and state.round < 10:
        if state.seat:
            step = [bots.choose("easy", state, rng)]
        else:
            step = map(read_action, json.loads(suggest(state, "any seed").move))
        for action in step:
            entry, state = take(state, action, rng)
            entries.append(entry)
    advised, *others = review(cut(record, 0, entries))["seats"]
    assert (advised["cost"], advised["costliest"]) == (0, [])
    assert any(each["cost"] for each in others)

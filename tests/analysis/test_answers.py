"""The better turn, followed as it is shown with any dice, is all that the review says of it."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from games.analysis import judge_attempt, reason_for, review
from games.analysis.words import percent
from games.bots.chances import chances
from games.bots.threats import chance_to_take, danger_to
from games.engine.action_format import read_action
from games.engine.dice import ScriptedDice
from games.engine.outlook import expected_income
from games.engine.records import final_state
from games.engine.turn import apply
from tests.support.bot_games import bot_game

GAMES = {
    "duel, Swift": lambda: bot_game(["easy"] * 2, 2, rounds=6, rolls=3),
    "three, Brisk": lambda: bot_game(["easy"] * 3, 4, rounds=5, rolls=2),
}
THROWS = [[mine, theirs] for mine in range(1, 7) for theirs in range(1, 7)]


@cache
def mistakes_of(name):
    """Each with its position, and every way through its answer."""
    record, found = GAMES[name](), []
    for mistake in review(record)["mistakes"]:
        state = final_state(replace(record, actions=record.actions[: mistake["action"]]))
        found.append((mistake, state, list(ways_through(state, mistake))))
    return found


def ways_through(state, answer):
    """The odds, the entries and the end of each, by the engine alone."""
    seat, (*sure, last) = state.seat, answer["better"]
    for entry in sure:
        state = apply(state, seat, read_action(entry), ScriptedDice())[0]
    outcomes = {}
    for dice in THROWS:
        after, events = apply(state, seat, read_action(last), ScriptedDice(dice))
        battle = next((each for each in events if each["kind"] == "attacked"), {})
        entry = {**last, "dice": dice} if battle.get("dice") else last
        outcomes.setdefault(battle.get("won"), []).append((entry, after))
    for won, throws in outcomes.items():
        odds, (entry, after) = len(throws) / len(THROWS), throws[0]
        if after.seat != seat:
            yield odds, [*sure, entry], after
            continue
        [sequel] = [each for each in answer.get("then", ()) if each["won"] == won]
        assert sequel["odds"] == pytest.approx(odds, abs=1e-4)
        for share, entries, end in ways_through(after, sequel):
            yield odds * share, [*sure, entry, *entries], end


def figures_in(reason, state, ways):
    """What the reason says of the better turn, beside what is so."""
    seat, ids = state.seat, {each.name: each.id for each in state.board.islands.values()}
    home = next(island for island, held in state.held_by(seat).items() if held.castle)

    def mean(measure):
        return sum(odds * measure(end) for odds, _, end in ways)

    def fallen(name):
        return mean(lambda end: state.islands[ids[name]].seat in end.out)

    def taken(name):
        attacks = [(odds, entries) for odds, entries, _ in ways]
        return sum(odds for odds, entries in attacks if was_taken(state, entries, ids[name]))

    claims = {
        r"(\d+%) chance to win the game": lambda: mean(lambda end: end.winner == seat),
        r"(\d+%) chance of taking the castle on (\w+)": fallen,
        r"(\d+%) chance of taking (\w+), where": taken,
        r"castle falling next turn from \d+% to (\d+%)": lambda: mean(
            lambda end: danger_to(end, seat, home)
        ),
        r"chance to win at (\d+%)": lambda: mean(lambda end: chances(end)[seat]),
    }
    for pattern, truth in claims.items():
        if match := re.search(pattern, reason):
            yield match[1], percent(truth(*match.groups()[1:]))
    if match := re.search(r"castle on (\w+): an? (\d+%)", reason):
        castle = ids[match[1]]
        threat = mean(lambda end: castle in end.islands and chance_to_take(end, seat, castle))
        yield match[2], percent(threat)
    if match := re.search(r"on (\w+) would have cut the chance of losing .* to (\d+%)", reason):
        yield match[2], percent(mean(lambda end: danger_to(end, seat, ids[match[1]])))
    if match := re.search(r"would have paid ([\d.]+)", reason):
        yield match[1], f"{mean(lambda end: sum(expected_income(end, seat).values())):.1f}"
    if match := re.search(r"for (\d+) would have done", reason):
        for _, entries, _ in ways:
            yield int(match[1]), sum(entry["do"] == "bank_trade" for entry in entries)


def was_taken(state, entries, island):
    seat = state.seat
    for entry in entries:
        state, events = apply(state, seat, read_action(entry), ScriptedDice(entry.get("dice", [])))
        if any(each.get("won") and read_action(entry).target == island for each in events):
            return True
    return False


@pytest.mark.parametrize("name", GAMES)
def test_the_answer_is_as_good_as_the_bots_turn_with_any_dice(name):
    rng = random.Random(1)
    assert any(len(ways) > 4 for _, _, ways in mistakes_of(name))
    for mistake, state, ways in mistakes_of(name):
        worth = sum(odds * chances(end)[state.seat] for odds, _, end in ways)
        assert mistake["lost"] <= mistake["chance"] == pytest.approx(worth, abs=1e-4)
    for mistake, state, ways in mistakes_of(name)[:4]:
        for _, entries, _ in rng.sample(ways, min(3, len(ways))):
            assert judge_attempt(state, entries, mistake)["verdict"] == "best"


@pytest.mark.parametrize("name", GAMES)
def test_each_figure_in_a_reason_is_true_of_the_answer(name):
    figures = [
        pair
        for mistake, state, ways in mistakes_of(name)
        for pair in figures_in(reason_for(mistake), state, ways)
    ]
    assert len(figures) >= 5
    assert [said for said, _ in figures] == [true for _, true in figures]

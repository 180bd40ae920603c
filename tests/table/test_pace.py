"""Brisk and Swift games, from the form to the history."""

import html
import json
from datetime import timedelta

import pytest

from games.bots.threats import danger_to
from games.engine.actions import EndTurn, PickWild, Resign, Roll
from games.engine.cards import cards
from games.engine.outlook import expected_income
from games.engine.rules import STANDARD_RULES, Rules
from games.engine.state import Holding
from games.history.dice_check import check_dice
from games.history.logs import GameLog, UploadLog
from games.history.luck import Luck, count_luck
from games.history.playing_on import play_on
from games.history.records import record_of
from games.history.uploads import keep_record
from games.lobby import invitations, length_estimates
from games.maps import built_in_maps
from games.models import Game, Notice
from games.models.limits import MAX_MOVES_A_TURN
from games.notices.text import text_of_notice
from games.play import moves
from games.play.autopilot import standing_orders
from games.play.autopilot.standing_orders import Orders
from games.staff import repair
from tests.support.api import Caller
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    make_user,
    past_setup,
    refused,
    run_out_of_time,
    sweep_now,
)
from tests.table.conftest import Seen

SWIFT = STANDARD_RULES.at_pace(3)


def second_turn(**setup):
    """Of a Swift duel: seat 1 has three rolls to take."""
    table = past_setup(rules=SWIFT, **setup)
    load_dice(table, 1, 2)
    return act(act(act(table, Roll()), Roll()), EndTurn())


def turn_of(table):
    state = fresh(table).state
    return state.seat, state.phase, state.rolls_left


def test_one_tap_throws_every_die_and_a_second_throws_none(at):
    table = second_turn()
    blue = at(table, 1)
    assert "Roll 3 dice" in blue.get()
    load_dice(table, 1, 3, 4)
    reply = blue.move(Roll())
    for page in (reply, blue.get()):
        assert all(f"You rolled {face}" in page for face in (1, 3, 4))
        assert "against" not in page
        assert "Undo" not in page
    blue.move(Roll(), version=table.game.seq)
    assert (turn_of(table), fresh(table).game.dice_drawn) == ((1, "building", 0), 5)


def test_the_throw_stops_for_a_wild_card_and_the_pick_throws_the_rest_for_good(at):
    table = second_turn()
    blue = at(table, 1)
    load_dice(table, 2, 6, 5)
    assert "Then your last die is rolled." in blue.move(Roll())
    assert turn_of(table) == (1, "wild", 1)
    assert "You rolled 5" in blue.move(PickWild("wool"))
    assert fresh(table).state.hands[1] == cards(1, 2, 1, 2, 2)
    with refused("nothing to undo"):
        moves.undo(table.game.pk, table.mover.user, fresh(table).game.seq)
    assert repair.differences(table.game.pk) == []


def test_a_throw_is_refused_only_before_its_first_die(at):
    table = second_turn()
    blue = at(table, 1)
    load_dice(table, 1, 2, 3)
    assert "Nothing can follow dice" in blue.move(Roll(), EndTurn())
    assert fresh(table).game.dice_drawn == 2
    table.game.players.update(moves_this_turn=MAX_MOVES_A_TURN)
    blue.move(Roll())
    assert turn_of(table) == (1, "building", 0)


def test_the_api_throws_one_die_a_request_even_with_an_order_to_end_turns(db):
    table, blue = second_turn(), Caller("blue")
    table.game.players.update(order_end="idle")
    load_dice(table, 1, 2, 3)
    for left in (2, 1):
        game = blue.move(table.game.pk, {"do": "roll"}).json()
        assert (game["position"]["rolls_left"], game["legal_actions"]) == (left, [{"do": "roll"}])
        assert not fresh(table).game.autopilot
    made = blue.post("games", {"seats": 2, "house_rules": {"rolls": 2}}).json()
    assert (made["house_rules"], made["rated"]) == ({"rolls": 2}, True)
    assert blue.post("games", {"seats": 2, "house_rules": {"rolls": 4}}).status_code == 422


def test_an_order_for_the_wild_card_throws_the_other_dice_too(at):
    table = second_turn()
    standing_orders.set_orders(table.game.pk, table.mover.user, Orders(wild="ore"))
    sweep_now()
    assert turn_of(table) == (1, "income", 3)
    load_dice(table, 6, 6, 1)
    at(table, 1).move(Roll())
    sweep_now()
    assert (turn_of(table), fresh(table).state.hands[1]) == (
        (1, "building", 0),
        cards(2, 1, 1, 1, 3),
    )


@pytest.mark.parametrize("stand_ins", [True, False])
def test_a_missed_turn_gets_all_its_rolls(db, time_machine, stand_ins):
    table = second_turn(stand_ins=stand_ins)
    load_dice(table, 6, 2, 6)
    table = run_out_of_time(table, time_machine)
    assert (turn_of(table), table.game.dice_drawn) == ((0, "income", 3), 5)
    told = text_of_notice(Notice.objects.filter(topic="turn").latest("pk"), table)
    assert "You have 3 rolls to take." in told.says


def test_threats_and_income_count_every_roll(at):
    front = {"heartstone": Holding(0, armies=(0,), boats=1), "anvil": Holding(1, base="city")}
    table = arrange(second_turn(), front, {0: cards()})
    for rolls, is_warned in ((1, False), (2, True), (3, True)):  # a village takes two cards
        state = table.state._replace(rules=STANDARD_RULES.at_pace(rolls))
        assert bool(danger_to(state, 1, "anvil")) == is_warned
        assert sum(expected_income(state, 1).values()) == pytest.approx(rolls * (2 + 1) / 6)


def test_an_ended_game_keeps_its_pace_wherever_it_goes(at, client):
    table = arrange(second_turn(), {"anvil": Holding(1, base="village")})
    load_dice(table, 1, 2, 3)
    at(table, 1).move(Roll())
    table, blue = act(table, Resign()), make_user("blue")
    luck = [Luck(0), Luck(1)]
    for entry in GameLog(table).walk():
        count_luck(luck, entry)
    assert luck[1].cards.expected == pytest.approx(3 * 2 / 6)
    rules = Seen(client.get("/rules/", {"game": table.game.pk}))
    assert "In this Swift game you do so 3 times" in rules
    assert invitations.rematch(table.game.pk, blue).game.house_rules == {"rolls": 3}
    between_dice = fresh(play_on(blue, table.game, table.game.seq - 3, 1, "easy"))
    assert (between_dice.state.rules, turn_of(between_dice)) == (SWIFT, (1, "income", 2))


def test_a_swift_game_is_rated_checked_recorded_and_found_by_its_pace(at, client):
    table = past_setup(rules=SWIFT)
    for _ in range(2):
        while (state := fresh(table).state).phase != "building":
            at(table, state.seat).move(Roll() if state.phase == "income" else PickWild("ore"))
        act(table, EndTurn())
    table, classic = act(table, Resign()), act(past_setup(), Resign())
    check, record = check_dice(table.game), record_of(table)
    assert (check.passes, len(check.thrown)) == (True, 5)
    assert all(result.rating for result in table.game.results.all())
    assert (record["rules_version"], record_of(classic)["rules_version"]) == (2, 1)
    upload = keep_record(make_user("red"), json.dumps(record).encode())
    assert [entry.after.rolls_left for entry in UploadLog(upload).walk()][:3] == [0, 2, 1]
    for player in ("", "red"):
        for rolls, games in ((1, [classic.game]), (2, []), (3, [table.game])):
            found = client.get("/history/", {"rolls": rolls, "player": player}).context["games"]
            assert [each.game for each in found] == games


def test_the_form_makes_a_game_of_the_chosen_pace(db, client):
    client.force_login(make_user("red"))
    form = {"seats": 2, "turn_minutes": 1440, "access": "open"}
    assert "Select a valid choice" in client.post("/games/new/", form | {"rolls": 4}).text
    room = client.post("/games/new/", form | {"rolls": 2}, follow=True)
    assert "Brisk: 2 rolls a turn" in Seen(room)
    assert Game.objects.get().rated


@pytest.mark.parametrize(
    ("bots", "hours", "limit", "swift", "premise"),
    [
        (0, 24, None, "About 30 turns: 8 days", "within 6 hours."),
        (2, 48, None, "About 30 turns: 8 days", "within 12 hours."),
        (0, 24, 7, "About 30 turns: 8 days", "within 6 hours."),
        (0, 24, 5, "About 20 turns: 5 days", "within 6 hours."),
        (0, 1, None, "About 30 turns: 8 hours", "within 15 minutes."),
        (3, 24, None, "About 30 turns", "on Four Winds."),
    ],
)
def test_an_estimate_counts_only_the_turns_that_wait_for_people(
    db, monkeypatch, bots, hours, limit, swift, premise
):
    monkeypatch.setattr(length_estimates, "typical_turns", lambda board, seats, rolls: 93 // rolls)
    board = built_in_maps()["four-winds"]
    found = length_estimates.estimates(
        board, 4, bots, timedelta(hours=hours), Rules(round_limit=limit)
    )
    assert found.by_rolls[3] == swift
    assert found.premise.endswith(premise)


def test_the_estimate_follows_the_form_whatever_it_holds(db, client):
    client.force_login(make_user("red"))
    table = {"seats": 4, "map": "known-world", "turn_minutes": 240}
    due = length_estimates.estimates(
        built_in_maps()["known-world"], 4, 0, timedelta(hours=4), Rules()
    )
    reply = html.unescape(client.get("/games/new/map/", table).text)
    assert all(words in reply for words in (*due.by_rolls.values(), due.premise))
    wrong = {"seats": "x", "turn_minutes": "0", "round_limit": "-1", "player_2": "?"}
    assert "for 2 players" in client.get("/games/new/map/", wrong).text


@pytest.mark.parametrize(("rolls", "is_told"), [(1, False), (2, True), (3, True)])
def test_only_the_turn_that_has_a_roll_fewer_says_so(at, rolls, is_told):
    table = past_setup(rules=STANDARD_RULES.at_pace(rolls))
    assert ("one roll fewer" in at(table, 0).get()) == is_told
    assert "one roll fewer" not in at(second_turn(), 1).get()

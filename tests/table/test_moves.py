"""Moves through the page."""

import json

import pytest

from accounts.models import User
from games.engine.actions import Attack, BankTrade, BeginCombat, Build, EndTurn, Resign, Roll, Sail
from games.engine.cards import NO_CARDS, cards
from games.play import chat
from games.table.choices import move_value
from games.table.responses import PAGE_EDITION
from tests.support.games import all_have_played, arrange, fresh, load_dice, past_setup
from tests.support.scenes import frontier

BOAT = Build("boat", "frosthold")


def test_a_roll_joins_the_log_and_is_announced(at):
    table = past_setup()
    load_dice(table, 3)
    reply = at(table, 0).move(Roll())
    assert "You rolled 3" in reply.html.split('id="story-lines"')[1].split("</ol>")[0]
    assert 'id="news" hx-swap-oob="innerHTML">You rolled 3 and took 1 wheat.<' in reply.html
    assert "<html" not in reply.html


@pytest.mark.parametrize(
    ("edition", "stubs", "reload"), [(PAGE_EDITION, 20, None), ("3", 0, "true"), ("", 0, "true")]
)
def test_a_page_from_before_an_upgrade_gets_the_whole_map_and_reloads(at, edition, stubs, reload):
    table = frontier()
    red, game = at(table, 0), fresh(table).game
    form = {"version": game.seq, "revision": game.revision, "move": move_value(BOAT)}
    headers = {"HX-Request": "true", "X-Page-Edition": edition}
    reply = red.client.post(f"{red.url}move/", form, headers=headers)
    assert (reply.text.count('class="kept"'), reply.get("HX-Refresh")) == (stubs, reload)
    assert fresh(table).game.seq == game.seq + 1


def test_an_attack_begins_combat_shows_the_sums_and_opens_the_conquest(at):
    table = frontier()
    load_dice(table, 2, 5)
    reply = at(table, 0).move(BeginCombat(), Attack("heartstone", "cinder", 1))
    assert "+1 = 3 against −2 = 3" in reply
    assert (Build("village", "cinder"),) in reply.steps
    assert "Undo" not in reply


def test_trade_and_build_is_one_step_to_undo(at):
    table = frontier(cards(wood=3))
    red = at(table, 0)
    assert "Undo" in red.move(BankTrade("wood", "wool"), BOAT)
    assert fresh(table).state.hands[0] == NO_CARDS
    reply = red.post("undo/")
    assert fresh(table).state == table.state
    assert "You built" not in reply


def test_armies_can_be_picked_for_a_voyage(at):
    table = frontier()
    picks = {"carry0:heartstone": 1, "carry1:heartstone": 1, "carry0:elsewhere": 2}
    at(table, 0).post("move/", voyage=move_value(Sail("heartstone", "anvil")), **picks)
    assert fresh(table).state.islands["anvil"].armies == (0, 1)


def test_a_plain_form_is_redirected_to_where_play_goes_on(at):
    red = at(frontier(), 0)
    reply = red.move(Sail("heartstone", "anvil"), htmx=False)
    assert (reply.status, reply.response.url) == (302, f"{red.url}?island=anvil")


@pytest.mark.parametrize("htmx", [True, False])
def test_a_move_sent_twice_counts_once(at, htmx):
    table = frontier()
    red = at(table, 0)
    for _ in range(2):
        reply = red.move(BOAT, version=table.game.seq, htmx=htmx, follow=True)
    assert "The game has changed" in reply
    assert "a castle and a boat" in reply
    assert fresh(table).game.seq == table.game.seq + 1


def test_a_waiting_player_can_resign_but_not_move(at):
    table = all_have_played(frontier())
    blue = at(table, 1)
    assert "It isn't your turn." in blue.move(EndTurn())
    assert blue.get(show="resign").steps == [(Resign(),)]
    assert "red won" in blue.move(Resign())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Choose a move first."),
        ({"move": "roll"}, "isn't valid JSON"),
        ({"move": "[" * 50_000}, "nested more than"),
        ({"move": "[]"}, "1 to 20 actions"),
        ({"move": json.dumps([{"do": "roll"}] * 21)}, "1 to 20 actions"),
        ({"move": '[{"do":"build","piece":"boat","island":"\\ud800"}]'}, "can't be shown"),
        ({"move": move_value(BOAT), "version": "9" * 5000}, "can't be right"),
        ({"move": move_value(BOAT), "version": ""}, "can't be right"),
        ({"move": move_value(BOAT, Build("army", "frosthold"))}, "it is your main island"),
        ({"voyage": move_value(Sail("heartstone", "anvil")), "carry0:heartstone": -1}, "be right"),
        ({"voyage": move_value(Sail("heartstone", "anvil")), "carry2:heartstone": 1}, "armies"),
    ],
)
def test_a_bad_move_gets_a_reason_and_writes_nothing(at, fields, message):
    table = frontier()
    assert message in at(table, 0).post("move/", focus="island=%00&&=", **fields)
    assert fresh(table).game.revision == table.game.revision


def test_ending_a_turn_asks_first_only_if_something_good_is_left(at):
    table = frontier()
    red = at(table, 0)
    assert (EndTurn(),) not in red.get().steps
    assert "Attack Cinder at 92%" in red.get(show="end")
    arrange(table, {"cinder": None})
    assert (EndTurn(),) in red.get().steps


def test_the_question_can_be_turned_off(at):
    table = frontier()
    at(table, 0).move(EndTurn(), stop_asking="on")
    assert not User.objects.get(username="red").confirm_end_turn
    assert (EndTurn(),) in at(frontier(), 0).get().steps


def test_a_moves_reply_brings_whatever_else_happened_meanwhile(at):
    table = frontier()
    red = at(table, 0)
    assert 'id="chat-lines"' not in red.move(BOAT).html
    drawn_at = fresh(table).game.revision
    chat.say(table.game.pk, table.players[1].user, "Mind my village")
    assert "Mind my village" in red.move(BOAT, revision=drawn_at)

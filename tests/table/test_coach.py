"""Hints, suggestions and the next level, as a player meets them."""

import re
from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from games.engine.actions import Attack, BankTrade, BeginCombat, Build, EndTurn, Resign, Sail
from games.engine.cards import cards
from games.engine.rules import STANDARD_RULES
from games.engine.state import Holding
from games.models import Game
from games.play import moves
from games.play.legal_moves import options
from games.store.locking import locked
from games.table.suggestion import reason_for, sentence, suggest
from tests.support.games import (
    act,
    all_have_played,
    arrange,
    fresh,
    make_user,
    past_setup,
    start_game,
)
from tests.support.positions import position
from tests.support.scenes import frontier

VILLAGE = Holding(0, base="village", boats=1)
RAIDERS = Holding(1, base="village", boats=1, armies=(0,))
QUIET = {"heartstone": VILLAGE, "cinder": None}
SITUATIONS = {
    "attack": ({}, "You can attack Cinder, and win 92% of the time."),
    "armies": ({"heartstone": VILLAGE}, "Build one on Heartstone, for wheat and ore."),
    "threat": ({"heartstone": VILLAGE, "cinder": RAIDERS}, "Heartstone is in danger."),
    "castle": (
        {"frosthold": None, "heartstone": Holding(0, castle=True), "cinder": RAIDERS},
        "If your castle falls, you are out. The attack would come from Cinder, so try to take it.",
    ),
    "hand": (QUIET, "You have 10 cards, so build something."),
}


def subject(page):
    return "".join(re.findall(r'name="hint" value="(\w+)"', page.html))


def my_turn_again(table):
    return arrange(table, seat=0, phase="building")


@pytest.mark.parametrize("name", SITUATIONS)
def test_a_hint_comes_when_it_matters_and_goes_after_two_turns(at, name):
    islands, words = SITUATIONS[name]
    table = arrange(frontier(), islands, {1: cards()}, round=30)
    red = at(table, 0)
    for _ in range(2):
        page = red.get()
        assert words in page
        red.move(EndTurn(), hint=subject(page))
        my_turn_again(table)
    assert subject(red.get()) != name


def test_nothing_is_said_while_nothing_matters(at):
    assert "Hint:" not in at(arrange(frontier(cards(wood=2)), QUIET), 0).get()


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("attack", (BeginCombat(), Attack("heartstone", "cinder", 1))),
        ("armies", (Build("army", "heartstone"),)),
        ("threat", (Build("defense", "heartstone"),)),
        ("hand", (Build("boat", "heartstone"),)),
    ],
)
def test_who_has_done_it_once_is_not_told_in_another_game(at, name, step):
    first = arrange(frontier(), SITUATIONS[name][0])
    at(first, 0).move(*step, hint=name)
    users = [each.user for each in first.players]
    second = arrange(frontier(users=users), SITUATIONS[name][0])
    assert subject(at(second, 0).get()) != name
    assert "Hint:" not in at(start_game(users=users[::-1]), 1).get()


def test_the_way_to_a_first_village_is_shown_however_late(at):
    table = arrange(past_setup(), phase="building", round=9)
    assert "Choose Sunspire and build a boat" in at(table, 0).get()


def test_a_made_up_subject_is_not_kept(at):
    table = arrange(past_setup(), phase="building")
    at(table, 0).move(EndTurn(), hint="nonsense")
    assert fresh(table).state.seat == 1
    assert User.objects.get(username="red").hints_seen == {}


def test_the_upgrade_spares_those_who_have_finished_three_games(at):
    red, blue, gold = map(make_user, ("red", "blue", "gold"))
    for other in (blue, blue, gold):
        act(past_setup(users=[red, other]), Resign())
    import_module("games.migrations.0016_hints_for_newcomers_only")._spare_old_hands(apps, None)
    assert "Hint:" not in at(frontier(users=[red, blue]), 0).get()
    assert "Hint:" in at(frontier(users=[blue, red]), 0).get()


def against(*levels, **setup):
    """Red on seat 0, about to build."""
    table = start_game(len(levels) + 1, bots=levels, **setup)
    with locked(table.game.pk) as table:
        while table.state.phase == "setup":
            moves.perform(table, table.mover, options(table, table.mover)[0], "bot")
    seat = next(each.seat for each in table.players if each.user)
    Game.objects.update(autopilot="")
    return arrange(table, seat=seat, phase="building"), seat


@pytest.mark.parametrize("name", SITUATIONS)
def test_no_hint_stands_beside_a_suggestion(at, name):
    table = arrange(frontier(), SITUATIONS[name][0])
    Game.objects.update(rated=False)
    red = at(table, 0)
    assert "Hint:" in red.get()
    page = red.get(show="suggestion")
    assert ("Do that" in page, "Hint:" in page) == (True, False)


def test_a_suggestion_to_do_nothing_answers_what_the_hints_urge(db):
    boatless = arrange(past_setup(), phase="building").state
    assert "A boat can wait" in reason_for(boatless, 0, EndTurn(), [])
    assert "only on islands that you took" in reason_for(position(phase="combat"), 0, EndTurn(), [])
    assert "No attack is worth" in reason_for(frontier().state, 0, EndTurn(), [])


def test_sailing_before_the_end_of_a_turn_says_what_it_is_for(db):
    state = frontier().state
    posts = {
        "While you are on Anvil": Holding(0, boats=1),
        "An army on Anvil": Holding(0, base="village", armies=(0,)),
        "Your boats are safer on Anvil": Holding(0, base="village", boats=1),
    }
    there, elsewhere = Sail("heartstone", "anvil", (0,)), Sail("ironpeak", "heartstone", ())
    for words, held in posts.items():
        after = state.with_holdings({"anvil": held})
        assert words in reason_for(after, 0, EndTurn(), [there])
        assert "Anvil" not in reason_for(after, 0, EndTurn(), [elsewhere])
    there_and_back = [Sail("heartstone", "anvil", ()), Sail("anvil", "heartstone", (0,)), EndTurn()]
    said = "Fetch an army from Anvil to Heartstone. End your turn."
    assert sentence(state, there_and_back) == said


def test_a_suggested_purchase_is_one_tap_and_one_undo(at, by_rule_of_thumb):
    table, seat = against("easy")
    home = next(iter(table.state.held_by(seat)))
    fleet = Holding(seat, castle=True, base="village", boats=1)
    before = arrange(table, {home: fleet}, {seat: cards(ore=12)}).state
    red = at(table, seat)
    page = red.get(show="suggestion")
    assert "Give the bank 4 ore for 1 wood and 1 brick. Build a village on" in page
    assert re.search(r"It pays you 2 \w+ whenever you roll a \d", page.text)
    assert "chance to win" not in page
    step = next(each for each in page.steps if len(each) > 1)
    assert sorted(type(each).__name__ for each in step) == sorted(
        each.__name__ for each in (BankTrade, BankTrade, Sail, Build)
    )
    reply = red.move(*step, focus="show=suggestion")
    assert fresh(table).state.islands[step[-1].island].base == "village"
    assert "Do that" in reply
    red.post("undo/")
    assert fresh(table).state == before


def test_the_chance_to_win_comes_with_the_end_of_the_turn(at, by_rule_of_thumb):
    table, seat = against("easy")
    page = at(arrange(table, {}, {seat: cards()}), seat).get(show="suggestion")
    assert re.search(r"End your turn\..*chance to win is about \d+%", page.text, re.S)


def test_a_suggested_attack_names_no_step_that_the_page_lacks(by_rule_of_thumb):
    fleet = Holding(0, base="village", boats=1, armies=(2,))
    state = position(hand=cards(), f=fleet)
    assert suggest(state, "seed").text == "Attack G from F with a +2 army."


@pytest.mark.parametrize(
    ("camp", "lacks"),
    [
        (Holding(0, boats=1, armies=(0,)), "a village"),
        (Holding(0, base="city", armies=(0,)), "a boat"),
    ],
)
def test_an_army_that_cannot_attack_is_told_what_it_lacks(at, camp, lacks):
    red = at(arrange(frontier(), {"heartstone": camp}), 0)
    words = f"To attack from Heartstone, you need {lacks} there."
    assert words in red.get(island="cinder")
    at_rest = red.get()
    assert words not in at_rest
    assert words in at_rest.html  # for the sheet that the page opens by itself


def win(table, seat):
    with locked(all_have_played(table).game.pk) as table:
        for bot in (each for each in table.players if each.seat != seat):
            moves.perform(table, bot, Resign(), "bot")
    return table


@pytest.mark.parametrize(
    ("beaten", "offer", "levels"),
    [
        (("easy",), "Play the normal bot", ["normal"]),
        (("normal", "hard"), "Play stronger bots", ["hard", "hard"]),
    ],
)
def test_a_win_offers_the_next_level(at, beaten, offer, levels):
    table, seat = against(*beaten)
    red = at(win(table, seat), seat)
    assert offer in red.get()
    for _ in range(2):
        red.post("rematch/", htmx=False, change="level")
    new = Game.objects.exclude(pk=table.game.pk).get()
    assert [each.bot for each in new.players.exclude(bot="")] == levels


def test_no_next_level_after_a_loss_or_the_best_bot_or_a_person(at):
    lost, seat = against("easy")
    red = lost.players[seat].user
    act(lost, Resign(), user=red)
    assert 'value="level"' not in at(lost, red).get().html
    at(lost, red).post("rematch/", htmx=False, change="level")
    assert fresh(lost).game.rematch.players.filter(bot="easy").exists()
    for table in (win(*against("hard")), win(past_setup(), 0)):
        page = at(table, table.game.winner).get()
        assert "You won" in page
        assert 'value="level"' not in page.html


@pytest.mark.parametrize(("rolls", "next_rolls"), [(1, 2), (2, 3), (3, 3)])
def test_won_or_lost_a_game_against_a_bot_offers_the_next_pace(at, rolls, next_rolls):
    table, seat = against("easy", rules=STANDARD_RULES.at_pace(rolls))
    red = at(table, seat)
    act(table, Resign(), user=table.players[seat].user)
    assert ('value="pace"' in red.get().html) == (next_rolls > rolls)
    red.post("rematch/", htmx=False, change="pace")
    new = fresh(table).game.rematch
    assert (new.rolls, new.map_id, new.status) == (next_rolls, table.game.map_id, "running")
    assert new.players.filter(bot="easy").exists()


def test_a_rematch_with_a_person_keeps_its_pace(at):
    table = win(past_setup(), 0)
    assert 'value="pace"' not in at(table, 0).get().html
    at(table, 0).post("rematch/", htmx=False, change="pace")
    assert fresh(table).game.rematch.rolls == 1

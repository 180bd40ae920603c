"""Offers, chat, notes, standing orders and votes, through the page."""

import re

import pytest

from games.engine.actions import Build
from games.engine.cards import cards
from games.models import Block, Ending, Message, Offer, Player
from games.play import chat
from games.play.autopilot.standing_orders import Orders, orders_of, set_orders
from tests.support.games import act, arrange, fresh, past_setup

WOOD_FOR_ORE = {"give_wood": 1, "get_ore": 1}


def test_an_offer_to_all_can_be_declined_by_one_and_accepted_by_another(at):
    table = past_setup(3)
    assert "You offer 1 wood to everyone for 1 ore." in at(table, 0).post("offer/", **WOOD_FOR_ORE)
    offer = Offer.objects.get().pk
    assert "red offers 1 wood for your 1 ore." in at(table, 1).get()
    assert "red offers" not in at(table, 1).post("offer/answer/", decline=offer)
    assert "You gave 1 ore to red for 1 wood." in at(table, 2).post("offer/answer/", accept=offer)
    assert "That offer was accepted." in at(table, 0).post("offer/answer/", withdraw=offer)


def test_an_offer_to_one_player_shows_to_no_other(at):
    table = past_setup(3)
    at(table, 0).post("offer/", to=1, **WOOD_FOR_ORE)
    assert ["red offers" in at(table, who).get() for who in (1, 2, None)] == [True, False, False]


def test_a_counter_offer_starts_from_the_terms_turned_round(at):
    table = past_setup()
    at(table, 0).post("offer/", **WOOD_FOR_ORE)
    offer, blue = Offer.objects.get().pk, at(table, 1)
    form = blue.get(show="offer", counter=offer).html.replace("> <", "><")
    assert '"You give ore"><option>0</option><option selected>1' in form
    assert '"You get wood"><option>0</option><option selected>1' in form
    blue.post("offer/", counters=offer, give_ore=1, get_wood=1, get_wool=1)
    assert "blue offers 1 ore for your 1 wood and 1 wool." in at(table, 0).get()


def test_a_counter_offer_keeps_its_partner_and_terms_once_the_first_is_gone(at):
    table = arrange(past_setup(3), hands={0: cards(wood=3)})
    at(table, 0).post("offer/", give_wood=3, get_ore=1)
    offer = Offer.objects.get().pk
    at(table, 0).post("offer/answer/", withdraw=offer)
    arrange(table, hands={0: cards(wood=1)})
    form = at(table, 1).get(show="offer", counter=offer).html
    assert re.findall(r'name="(to|counters)" value="(.*?)"', form) == [("to", "0")]
    assert "<option selected>3" in form


def test_a_refused_plain_offer_keeps_a_number_that_nobody_holds(at):
    terms = {"give_wood": 1, "get_ore": 3, "focus": "show=offer"}
    page = at(past_setup(), 0).post("offer/", htmx=False, follow=True, **terms)
    assert "<option selected>3" in page.html


@pytest.mark.parametrize(
    ("path", "fields", "message"),
    [
        ("offer/", {"give_wood": 1}, "at least one card"),
        ("offer/", {**WOOD_FOR_ORE, "to": 3}, "still in the game"),
        ("offer/", {**WOOD_FOR_ORE, "give_wool": "1e9"}, "can't be right"),
        ("offer/answer/", {}, "Say whether"),
        ("offer/answer/", {"accept": 9_999_999_999}, "no such offer"),
        ("chat/say/", {"text": " \0 "}, "Write a message first."),
        ("notes/", {"notes": "x" * 5001}, "at most 5,000"),
        ("option/", {"option": "win"}, "isn't one of"),
        ("option/", {"option": "resume"}, "isn't paused"),
        ("undo/", {}, "nothing to undo"),
    ],
)
def test_bad_input_gets_a_reason_and_writes_nothing(at, path, fields, message):
    table = past_setup()
    assert message in at(table, 0).post(path, **fields)
    assert fresh(table).game.revision == table.game.revision


def test_a_refused_plain_form_keeps_what_was_typed(at):
    text = "long " * 300
    page = at(past_setup(), 0).post("chat/say/", text=text, htmx=False, follow=True)
    assert "at most 1,000 characters" in page
    assert f'value="{text}"' in page.html


def test_chat_is_text_for_the_players_and_unread_until_marked(at):
    table = past_setup()
    at(table, 0).post("chat/say/", text="<script>hello</script>")
    blue = at(table, 1)
    blue.get()
    page = blue.get()
    assert "&lt;script&gt;hello" in page.html
    assert "Chat 1 unread" in page
    assert "hello" not in at(table, None).get()
    blue.post("chat/read/", htmx=False)
    assert "1 unread" not in blue.get()


def test_chat_from_a_blocked_player_is_hidden(at):
    table = past_setup()
    red, blue = (player.user for player in table.players)
    chat.say(table.game.pk, red, "rude words")
    Block.objects.create(blocker=blue, blocked=red)
    assert "rude words" in at(table, 0).get("chat/")
    assert "rude words" not in at(table, 1).get()
    assert "rude words" not in at(table, 1).get("chat/")


def test_older_chat_has_a_page_of_its_own(at):
    table = past_setup()
    Message.objects.bulk_create(
        Message(game=table.game, author=table.players[0], text=f"Line {n}.") for n in range(30)
    )
    page = at(table, 1).get()
    assert ["Line 0." in page, "Line 29." in page, "Earlier messages" in page] == [
        False,
        True,
        True,
    ]
    assert "Line 0." in at(table, 1).get("chat/")


def test_notes_and_orders_are_private(at):
    table = past_setup()
    blue = at(table, 1)
    blue.post("notes/", notes="Take Anvil")
    set_orders(table.game.pk, table.players[1].user, Orders(True, "ore", "saving", (0, 0, 2, 0, 0)))
    own, other = blue.get(), at(table, 0).get()
    assert "Take Anvil" in own
    assert "Your standing orders roll for you." in own
    assert "take ore on a 6. Your standing orders end your turns until you hold 2 wheat" in own
    assert "Take Anvil" not in other
    assert "take ore on a 6" not in other

    blue.post("orders/")
    assert orders_of(fresh(table).players[1]) == Orders()


def test_a_pause_takes_everyone_and_anyone_ends_it(at):
    table = past_setup()
    red, blue = at(table, 0), at(table, 1)
    red.post("option/", option="pause")
    assert "Shall we pause the game? Every player must agree. Agreed so far: red." in blue.get()
    assert "The game is paused" in blue.post("option/", option="pause")
    assert "extra time" in red.post("option/", option="resume")


def test_calling_a_game_off_can_be_refused_or_agreed(at):
    table = past_setup()
    red, blue = at(table, 0), at(table, 1)
    red.post("option/", option="call_off")
    assert "Shall we" not in blue.post("option/", option="no_call_off")
    red.post("option/", option="call_off")
    assert "The game is over" in blue.post("option/", option="call_off")
    assert fresh(table).game.ending == Ending.CALLED_OFF


def test_a_player_takes_their_seat_back_from_a_stand_in(at):
    table = past_setup(3)
    Player.objects.filter(seat=1).update(stood_in=True)
    blue = at(table, 1)
    assert "Take my seat back" in blue.get()
    assert "Take my seat back" not in blue.post("option/", option="take_seat_back")
    assert not fresh(table).players[1].stood_in


def test_an_offer_that_cant_be_accepted_now_says_who_lacks_what(at):
    table = past_setup(3)
    at(table, 0).post("offer/", **WOOD_FOR_ORE)
    arrange(table, hands={1: cards()})
    assert "for your 1 ore. You have no ore." in at(table, 1).get()
    table = arrange(table, phase="building")
    act(table, Build("village", *table.state.held_by(0)))
    assert "for your 1 ore. red has no wood." in at(table, 2).get()

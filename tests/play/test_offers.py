from unittest import mock

import pytest

from games import bots
from games.engine.actions import Build, EndTurn, Resign
from games.engine.cards import cards
from games.models import Offer
from games.play import chat, moves, offers
from games.play.autopilot import auto_turns
from tests.support.games import (
    act,
    arrange,
    fresh,
    log_of,
    make_user,
    pass_turn,
    past_setup,
    refused,
    start_game,
    sweep_now,
    take_income,
    told,
)

WOOD, ORE, WOOL = cards(wood=1), cards(ore=1), cards(wool=1)


@pytest.fixture
def table():
    return past_setup(3)


def by(table, seat):
    return table.game.pk, table.players[seat].user


def status(offer):
    return Offer.objects.get(pk=offer.pk).status


def test_an_accepted_offer_swaps_the_cards_once(table):
    _, offer = offers.make(*by(table, 1), WOOD, ORE)
    assert told(table, "offer") == ["red", "gold"]
    table = offers.accept(*by(table, 2), offer.pk)
    assert table.state.hands[1:] == (cards(0, 1, 1, 1, 2), cards(2, 1, 1, 1, 0))
    assert (log_of(table)[-1], table.game.open_offers) == ((2, "trade", "player"), 0)
    with refused("was accepted"):
        offers.accept(*by(table, 0), offer.pk)


def test_an_offer_to_one_is_for_them_alone(table):
    _, offer = offers.make(*by(table, 0), WOOD, ORE, to_seat=1)
    for seat in (0, 2):
        with refused("isn't waiting for your answer"):
            offers.accept(*by(table, seat), offer.pk)
    with refused("Only the player who made"):
        offers.withdraw(*by(table, 1), offer.pk)
    offers.withdraw(*by(table, 0), offer.pk)
    assert status(offer) == "withdrawn"


def test_an_offer_to_all_stays_until_the_last_declines(table):
    _, offer = offers.make(*by(table, 0), WOOD, ORE)
    offers.decline(*by(table, 1), offer.pk)
    assert status(offer) == "open"
    offers.decline(*by(table, 2), offer.pk)
    assert status(offer) == "declined"


def test_a_counter_offer_replaces_the_offer(table):
    _, offer = offers.make(*by(table, 0), WOOD, ORE, to_seat=1)
    with refused("no wool|only 1 wool"):
        offers.make(*by(table, 1), cards(wool=2), WOOD, counters=offer.pk)
    table, counter = offers.make(*by(table, 1), WOOL, WOOD, counters=offer.pk)
    assert (status(offer), counter.to_seat, table.game.open_offers) == ("countered", 0, 1)


def test_an_offer_never_holds_up_the_game_and_lapses_with_its_cards(table):
    _, offer = offers.make(*by(table, 1), cards(brick=1), ORE, to_seat=2)
    table = arrange(take_income(pass_turn(table)), hands={1: cards(1, 1)})
    assert status(offer) == "open"
    act(table, Build("village", *table.state.held_by(1)), EndTurn())
    with refused("has ended"):
        offers.accept(*by(table, 2), offer.pk)


@pytest.mark.parametrize(("maker", "taker"), [(0, 1), (1, 0)])
def test_an_offer_outlasts_a_move_that_is_undone(table, maker, taker):
    table = arrange(take_income(table), hands={0: cards(1, 1), 1: ORE})
    terms = (WOOD, ORE) if maker == 0 else (ORE, WOOD)
    _, offer = offers.make(*by(table, maker), *terms, to_seat=taker)
    table = act(table, Build("village", *table.state.held_by(0)))
    with refused("wood"):
        offers.accept(*by(table, taker), offer.pk)
    moves.undo(*by(table, 0), table.game.seq)
    offers.accept(*by(table, taker), offer.pk)
    assert status(offer) == "accepted"


@pytest.mark.parametrize(("maker", "taker"), [(0, 1), (1, 0)])
def test_a_third_players_no_leaves_an_offer_open_for_the_undo(table, maker, taker):
    table = arrange(take_income(table), hands={0: cards(1, 1), 1: ORE, 2: cards(1, ore=1)})
    _, offer = offers.make(*by(table, maker), *((WOOD, ORE) if maker == 0 else (ORE, WOOD)))
    table = act(table, Build("village", *table.state.held_by(0)))
    offers.decline(*by(table, 2), offer.pk)
    moves.undo(*by(table, 0), table.game.seq)
    offers.accept(*by(table, taker), offer.pk)
    assert status(offer) == "accepted"


def test_an_offer_lapses_when_its_maker_resigns(table):
    _, offer = offers.make(*by(table, 0), WOOD, ORE)
    act(table, Resign())
    assert status(offer) == "lapsed"


def test_offers_that_could_never_be_taken_are_refused(table):
    for terms, reason in (
        ((WOOD, cards()), "at least one card"),
        ((WOOD, WOOD), "give and get wood"),
        ((WOOD, cards(ore=2)), "No other player has 2 ore"),
        ((WOOD, cards(ore=2), 1), "only 1 ore"),
        ((WOOD, ORE, 0), "another player"),
        ((WOOD, ORE, 7), "another player"),
    ):
        with refused(reason):
            offers.make(*by(table, 0), *terms)
    early = start_game()
    with refused("castles must all be placed"):
        offers.make(*by(early, 0), WOOD, ORE)


def test_one_player_cannot_use_up_the_others_share_of_open_offers(table):
    table = arrange(table, hands={0: cards(wood=30)})
    for count in range(1, 7):
        offers.make(*by(table, 0), cards(wood=count), ORE)
    with refused("made that offer already"):
        offers.make(*by(table, 0), WOOD, ORE)
    with refused("6 open offers"):
        offers.make(*by(table, 0), cards(wood=7), ORE)
    assert offers.make(*by(table, 1), WOOL, ORE)[0].game.open_offers == 7


def test_a_waiting_player_makes_ten_trades_a_turn(table):
    table = arrange(table, hands={0: cards(wood=20), 1: cards(ore=20)})
    for _ in range(10):
        offers.accept(*by(table, 0), offers.make(*by(table, 1), ORE, WOOD)[1].pk)
    _, offer = offers.make(*by(table, 1), ORE, WOOD)
    with refused("blue has made 10 trades"):
        offers.accept(*by(table, 0), offer.pk)
    assert offers.accept(*by(pass_turn(table), 0), offer.pk).state.hands[1] == cards(11, ore=9)


@pytest.mark.parametrize(("answer", "outcome"), [(True, "accepted"), (False, "declined")])
def test_a_bot_answers_at_once(answer, outcome):
    table = start_game(bots=("easy",))
    act(table, auto_turns.think(table)[0])
    sweep_now()
    table = arrange(table, hands={0: ORE})
    with mock.patch.object(bots, "accepts_offer", return_value=answer) as asked:
        _, offer = offers.make(*by(table, 1), WOOD, ORE)
    assert asked.call_args.args[2:] == (0, 1, ORE, WOOD)
    assert status(offer) == offer.status == outcome


def test_chat_is_unread_for_the_others_until_they_look(table):
    chat.say(*by(table, 0), "  Wool,\x00anyone?\r\n")
    chat.mark_read(*by(table, 2))
    assert [player.unread_messages for player in fresh(table).players] == [0, 1, 0]
    assert table.game.messages.get().text == "Wool, anyone?"
    assert fresh(table).game.revision > table.game.revision


def test_chat_is_for_players_and_within_limits(table):
    outsider = make_user("outsider")
    with refused("no seat"):
        chat.say(table.game.pk, outsider, "Hello")
    with refused("at most 1,000"):
        chat.say(*by(table, 0), "a" * 1001)
    for _ in range(20):
        chat.say(*by(table, 0), "Hurry")
    with refused("too fast"):
        chat.say(*by(table, 0), "Hurry")


def test_notes_leave_no_trace_for_the_others(table):
    saved = chat.save_notes(*by(table, 0), "Blue is short of ore")
    assert [player.notes for player in fresh(table).players] == ["Blue is short of ore", "", ""]
    assert saved.game.revision == table.game.revision

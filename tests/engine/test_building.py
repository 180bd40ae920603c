import pytest

from games.engine.actions import BankTrade, Build, Trade, Upgrade
from games.engine.cards import NO_CARDS, cards, minus
from games.engine.outlook import quotes
from games.engine.rules import read_rules
from games.engine.state import Holding
from tests.support.positions import PLENTY, after, position, refusal

VILLAGE, CLAIM = Holding(0, base="village"), Holding(0, boats=1)


@pytest.mark.parametrize(
    ("held", "action", "price", "result"),
    [
        (VILLAGE, Build("boat", "b"), cards(wood=1, wool=1), {"boats": 1}),
        (CLAIM, Build("village", "b"), cards(wood=1, brick=1), {"base": "village"}),
        (VILLAGE, Build("city", "b"), cards(wheat=1, wool=1), {"base": "city"}),
        (CLAIM, Build("city", "b"), cards(1, 1, 1, 1), {"base": "city"}),
        (VILLAGE, Build("army", "b"), cards(wheat=1, ore=1), {"armies": (0,)}),
        (VILLAGE, Build("defense", "b"), cards(brick=1, ore=1), {"defense": True}),
        (Holding(0, armies=(0, 0)), Upgrade("b", 0), cards(wool=1), {"armies": (0, 1)}),
        (Holding(0, armies=(1,)), Upgrade("b", 1), cards(wool=1, ore=1), {"armies": (2,)}),
    ],
)
def test_what_each_piece_costs(held, action, price, result):
    state = after(position(b=held), action)
    assert minus(PLENTY, state.hands[0]) == price
    assert state.islands["b"] == held._replace(**result)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Build("army", "a"), "it is your main island"),
        (Build("defense", "a"), "it is your main island"),
        (Build("boat", "c"), "You have only claimed C"),
        (Build("village", "b"), "B already has a city"),
        (Build("defense", "b"), "B already has a defense"),
        (Build("village", "d"), "You have no piece on D"),
        (Build("village", "g"), "You have no piece on G"),
        (Build("village", "atlantis"), "no island 'atlantis'"),
        (Upgrade("b", 0), "no plain army on B"),
        (Upgrade("b", 2), "as strong as an army can be"),
    ],
)
def test_where_pieces_cannot_go(action, reason):
    state = position(b=Holding(0, base="city", defense=True, armies=(2,)), c=CLAIM)
    assert reason in refusal(state, action).message


def test_a_refusal_names_what_is_missing():
    state = position(hand=cards(wood=1))
    assert (
        str(refusal(state, Build("boat", "a"))) == "A boat needs wood and wool. You have no wool."
    )


def test_a_token_comes_back_when_its_army_is_upgraded_again():
    state = position(b=Holding(0, armies=(0, 1, 1)), c=Holding(0, armies=(1,)))
    assert refusal(state, Upgrade("b", 0)).code == "no_token"
    state = after(state, Upgrade("c", 1), Upgrade("b", 0))
    assert state.islands["b"].armies == (1, 1, 1)
    assert refusal(state, Upgrade("b", 1)).code == "no_token"


def test_house_prices_replace_only_those_named():
    state = position(rules=read_rules({"costs": {"village": {"ore": 3}}}), b=CLAIM)
    assert minus(PLENTY, after(state, Build("city", "b")).hands[0]) == cards(wheat=1, wool=1, ore=3)


def test_the_bank_takes_two_for_one():
    state = after(position(hand=cards(wood=3)), BankTrade("wood", "ore"))
    assert state.hands[0] == cards(wood=1, ore=1)
    assert "You have only 1 wood" in refusal(state, BankTrade("wood", "ore")).message
    assert refusal(position(), BankTrade("ore", "ore")).code == "same_resource"


def test_a_quote_plans_bank_trades_that_leave_the_price_in_hand():
    state = position(hand=cards(wood=3))
    quoted = {quote.action.piece: quote for quote in quotes(state, 0)}
    assert quoted["boat"].missing == cards(wool=1)
    assert after(state, *quoted["boat"].bank_trades, quoted["boat"].action).hands[0] == NO_CARDS
    assert quoted["city"].bank_trades is None


def test_players_trade_on_anyones_turn():
    state = after(position(phase="income"), Trade(0, cards(ore=1), cards(wood=2)), seat=1)
    assert state.hands == (cards(7, 9, 9, 9, 10), cards(wood=2))


@pytest.mark.parametrize(
    ("trade", "code"),
    [
        (Trade(1, cards(wood=1), NO_CARDS), "one_sided"),
        (Trade(1, cards(wood=1, brick=-1), cards(ore=1)), "one_sided"),
        (Trade(1, cards(ore=2), cards(ore=1)), "both_ways"),
        (Trade(1, cards(wood=1), cards(ore=2)), "cannot_pay"),
        (Trade(0, cards(wood=1), cards(ore=1)), "no_partner"),
        (Trade(3, cards(wood=1), cards(ore=1)), "no_partner"),
    ],
)
def test_trades_that_the_rules_forbid(trade, code):
    assert refusal(position(), trade).code == code

import pytest

from games.bots.plans.following import next_moves
from games.bots.plans.steps import MAX_STEPS, Plan, additions, foresee
from games.bots.plans.suggesting import suggest
from games.engine.actions import BankTrade, Build, EndTurn, PickWild, Sail, Upgrade
from games.engine.cards import NO_CARDS, cards
from games.engine.state import Holding
from tests.support.positions import position

PORT = Holding(0, castle=True, boats=1)
VILLAGE, CITY, ARMY = (Build(piece, "b") for piece in ("village", "city", "army"))


def moves(hand, *steps, bank=True, **scene):
    return next_moves(position(hand=hand, **{"a": PORT, **scene}), 0, Plan(steps, bank))


def test_it_sails_and_trades_for_a_purchase():
    assert moves(cards(wood=1, ore=2), VILLAGE) == [
        BankTrade("ore", "brick"),
        Sail("a", "b"),
        VILLAGE,
    ]


def test_the_bank_can_be_forbidden():
    assert moves(cards(wood=1, ore=2), VILLAGE, bank=False) == [EndTurn()]


def test_the_bank_gets_cards_that_later_steps_dont_need():
    hand = cards(wood=1, wheat=2, ore=2)
    assert moves(hand, VILLAGE, CITY)[0] == BankTrade("ore", "brick")


def test_a_later_step_never_jumps_the_queue():
    assert moves(cards(wood=1, wool=1), VILLAGE, Build("boat", "a")) == [EndTurn()]


@pytest.mark.parametrize(
    ("hand", "card"),
    [
        (cards(wood=1), "brick"),
        (cards(wood=1, ore=2), "brick"),  # rather than pay the bank
        (cards(wood=1, brick=1, wheat=1), "wool"),
    ],
)
def test_the_wild_card_is_the_one_that_helps_most(hand, card):
    assert moves(hand, VILLAGE, CITY, phase="wild") == [PickWild(card)]


@pytest.mark.parametrize(
    ("scene", "reason", "words"),
    [
        ({"b": Holding(1, base="village", boats=1, armies=(0,))}, "threat", "could take A"),
        ({"b": Holding(1, base="village")}, "impossible", "Another player holds B."),
        ({"a": Holding(0, castle=True)}, "impossible", "No boat of yours can reach B."),
        (
            {"c": Holding(0, base="village", boats=1, armies=(0,)), "d": Holding(1, boats=1)},
            "attack",
            "You can attack D",
        ),
    ],
)
def test_it_stops_with_the_reason(scene, reason, words):
    stop = moves(NO_CARDS, VILLAGE, **scene)
    assert stop.reason == reason
    assert words in stop.text


def test_a_rival_with_the_cards_for_a_boat_a_village_and_an_army_stops_it():
    state = position(hand=NO_CARDS, a=PORT, c=Holding(1, base="village"))
    assert next_moves(state, 0, Plan((VILLAGE,))) == [EndTurn()]
    armed = state.with_hand(1, cards(wood=2, brick=1, wheat=1, wool=1, ore=1))
    assert next_moves(armed, 0, Plan((VILLAGE,))).reason == "threat"


def test_a_used_up_plan_ends_the_turn_only_if_nothing_more_can_be_bought():
    assert moves(cards(wood=1)) == [EndTurn()]
    assert moves(cards(wood=2, brick=2)).reason == "used_up"
    assert moves(cards(wood=1, ore=2), bank=False).reason == "used_up"


def test_cards_that_would_pay_for_an_attack_stop_it_but_poor_odds_dont():
    front = Holding(0, base="village", boats=1)
    stop = moves(cards(wheat=1, ore=1), VILLAGE, c=front, d=Holding(1, base="village"))
    assert (stop.reason, stop.text) == ("attack", "Your cards would pay for a good attack on D.")
    fort = Holding(1, base="village", defense=True)
    assert moves(NO_CARDS, VILLAGE, c=front._replace(armies=(0,)), d=fort) == [EndTurn()]


def test_steps_build_on_each_other_and_a_base_overseas_brings_its_boat():
    state = position(hand=NO_CARDS)
    assert set(additions(state, 0, ())) == {"a", "b"}
    first = additions(state, 0, ())["b"][0]
    assert first == (Build("boat", "a"), VILLAGE)
    assert additions(state, 0, first)["c"][0] == (Build("village", "c"),)
    after = foresee(state, 0, (*first, CITY, ARMY, Upgrade("b", 0)))[1]
    assert after.islands["b"] == Holding(0, base="city", boats=1, armies=(1,))


def test_suggestions_mend_a_plan_and_can_all_be_done():
    state = position(hand=NO_CARDS, a=PORT)
    steps = suggest(state, 0, [Build("village", "f"), VILLAGE])
    assert steps[0] == VILLAGE
    assert 3 <= len(steps) <= MAX_STEPS
    assert not any(each.obstacle for each in foresee(state, 0, steps)[0])

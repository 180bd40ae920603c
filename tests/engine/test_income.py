import pytest

from games.engine.actions import EndTurn, PickWild, Roll
from games.engine.cards import NO_CARDS, cards
from games.engine.outlook import expected_income
from games.engine.state import Holding
from tests.support.positions import after, position, refusal


def about_to_roll(**holdings):
    return position(hand=NO_CARDS, phase="income", **holdings)


@pytest.mark.parametrize(
    ("die", "resource"), list(enumerate(["wood", "brick", "wheat", "wool", "ore"], start=1))
)
def test_a_face_gives_its_card_and_a_castle_alone_pays_nothing(die, resource):
    state = after(about_to_roll(), Roll(), dice=[die])
    assert (state.hands[0], state.phase) == (cards(**{resource: 1}), "building")


@pytest.mark.parametrize("base", ["village", "city"])
def test_a_base_pays_two_on_its_owners_roll(base):
    assert after(about_to_roll(b=Holding(0, base=base)), Roll(), dice=[2]).hands[0] == cards(
        brick=3
    )


@pytest.mark.parametrize(("base", "paid"), [("village", 0), ("city", 1)])
def test_only_a_city_pays_on_another_players_roll(base, paid):
    state = after(about_to_roll(b=Holding(1, base=base)), Roll(), dice=[2])
    assert state.hands[1] == cards(brick=paid, ore=1)


def test_islands_pay_on_a_six_before_the_pick():
    state = after(about_to_roll(f=Holding(0, base="village")), Roll(), dice=[6])
    assert (state.hands[0], state.phase) == (cards(wood=2), "wild")
    assert refusal(state, EndTurn()).message == "Pick your wild card first."
    assert after(state, PickWild("ore")).hands[0] == cards(wood=2, ore=1)


def test_expected_income_is_the_mean_over_a_round_of_rolls():
    state = position(seats=3, b=Holding(0, base="city"), c=Holding(0, base="village"))
    assert expected_income(state, 0) == {
        "wood": 0,
        "brick": 4 / 6,
        "wheat": 2 / 6,
        "wool": 0,
        "ore": 0,
    }

import random

import pytest

from games.bots import LEVELS, accepts_offer
from games.engine.actions import Trade
from games.engine.cards import NO_CARDS, RESOURCES, cards, gain
from games.engine.state import Holding
from tests.support.positions import after, position


def table(bots_hand, partners_hand, **holdings):
    return position(hand=bots_hand, **holdings).with_hand(1, partners_hand)


@pytest.mark.parametrize("level", LEVELS)
class TestEveryLevel:
    def test_takes_two_cards_that_it_lacks_for_one_it_has_plenty_of(self, level):
        state = table(cards(ore=4), cards(wood=3, brick=3))
        assert accepts_offer(level, state, 0, 1, cards(ore=1), cards(wood=1, brick=1))

    def test_never_gives_more_cards_than_it_gets(self, level):
        state = table(cards(ore=9), cards(wood=9))
        assert not accepts_offer(level, state, 0, 1, cards(ore=2), cards(wood=1))

    def test_keeps_its_only_wood_rather_than_take_yet_more_ore(self, level):
        state = table(cards(wood=1, ore=4), cards(ore=3))
        assert not accepts_offer(level, state, 0, 1, cards(wood=1), cards(ore=1))

    def test_refuses_what_either_side_cannot_pay(self, level):
        state = table(cards(ore=4), cards(wood=1))
        assert not accepts_offer(level, state, 0, 1, cards(ore=1), cards(wood=5))
        assert not accepts_offer(level, state, 0, 1, cards(wool=1), cards(wood=1))

    def test_does_not_arm_a_rival_at_its_gates(self, level):
        offer = (0, 1, cards(wool=1), cards(wood=1, brick=1))
        hands = cards(wool=5), cards(wood=1, brick=1)
        besieger = Holding(1, base="village", boats=1, armies=(0,))
        assert accepts_offer(level, table(*hands), *offer)
        assert not accepts_offer(level, table(*hands, b=besieger), *offer)

    def test_no_chain_of_offers_drains_it_or_goes_round_in_a_circle(self, level):
        rng, state = random.Random(1), table(cards(6, 0, 3, 0, 1), cards(*[9] * 5))
        hands = [state.hands[0]]
        for _ in range(1500):
            one, other = rng.sample(RESOURCES, 2)
            count = rng.randint(1, 3)
            give, get = gain(NO_CARDS, one, count), gain(NO_CARDS, other, rng.randint(1, count))
            if accepts_offer(level, state, 0, 1, give, get):
                state = after(state, Trade(1, give, get))
                hands.append(state.hands[0])
        assert len(set(hands)) == len(hands) > 1
        assert {sum(hand) for hand in hands} == {10}
        assert max(hands[-1]) <= 3


def test_only_the_easy_bot_swaps_evenly_when_its_rival_gains_far_more():
    state = table(cards(wood=4, ore=2), cards(ore=9))
    answers = [accepts_offer(level, state, 0, 1, cards(wood=1), cards(ore=1)) for level in LEVELS]
    assert answers == [True, False, False]

import itertools

import pytest

from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Resign, Roll, Upgrade
from games.engine.cards import NO_CARDS, cards, plus
from games.engine.combat import chances, defender_of
from games.engine.outlook import is_idle, prospects
from games.engine.rules import Rules
from games.engine.state import Holding
from tests.support.positions import PLENTY, after, position, refusal

CAMP = Holding(0, base="village", boats=1, armies=(0, 1, 2))
ATTACK = Attack("b", "c", 0)


def facing(enemy, **others):
    return position(phase="combat", b=CAMP, c=enemy, **others)


@pytest.mark.parametrize(
    ("enemy", "wins"),
    [
        (Holding(1, base="village", boats=2), (30, 33, 35)),
        (Holding(1, base="city"), (26, 30, 33)),
        (Holding(1, base="city", armies=(2, 2)), (21, 26, 30)),
        (Holding(1, base="village", defense=True, armies=(0,)), (10, 15, 21)),
        (Holding(1, castle=True, base="city", armies=(0,)), (6, 10, 15)),
    ],
)
def test_the_table_of_chances(enemy, wins):
    for level, expected in enumerate(wins):
        results = [
            after(facing(enemy), Attack("b", "c", level), dice=dice).islands["c"].seat
            for dice in itertools.product(range(1, 7), repeat=2)
        ]
        assert results.count(0) == chances(level, defender_of(enemy), Rules()) == expected


def test_boats_alone_fall_without_dice_and_the_attacker_lands():
    state = after(facing(Holding(1, boats=3)), ATTACK)
    assert state.islands["c"] == Holding(0, boats=1, armies=(0,))
    assert state.islands["b"] == Holding(0, base="village", armies=(1, 2))


def test_a_lost_attack_costs_the_army_and_not_the_boat():
    state = after(facing(Holding(1, armies=(0,))), ATTACK, dice=[1, 2])
    assert state.islands["b"] == CAMP._replace(armies=(1, 2))


def test_in_combat_one_builds_only_on_this_turns_conquests():
    state = after(facing(Holding(1, boats=1)), ATTACK, Build("village", "c"), Upgrade("c", 0))
    assert refusal(state, Build("army", "b")).code == "not_conquered"
    state = after(state, EndTurn(), Roll(), EndTurn(), Roll(), BeginCombat(), dice=[1, 1])
    assert refusal(state, Build("army", "c")).code == "not_conquered"


@pytest.mark.parametrize(
    ("camp", "action", "code"),
    [
        (CAMP._replace(base=None), ATTACK, "not_owned"),
        (CAMP._replace(boats=0), ATTACK, "no_boat"),
        (CAMP._replace(armies=(1,)), ATTACK, "no_army"),
        (CAMP, Attack("b", "g", 0), "out_of_reach"),
        (CAMP, Attack("b", "a", 0), "no_enemy"),
    ],
)
def test_what_an_attack_needs(camp, action, code):
    assert refusal(position(phase="combat", b=camp, c=Holding(1, boats=1)), action).code == code


def test_a_fallen_castle_puts_its_player_out_and_yields_their_cards():
    state = facing(Holding(2, castle=True), seats=3, e=Holding(2, base="city"))
    state = after(state, ATTACK, dice=[6, 3])
    assert (state.out, state.phase, set(state.islands)) == ((2,), "combat", set("abcg"))
    assert (state.hands[0], state.hands[2]) == (plus(PLENTY, cards(ore=1)), NO_CARDS)
    assert refusal(state, Resign(), seat=2).code == "out_of_game"


def test_the_last_player_wins_and_nothing_follows():
    state = after(position(), Resign(), seat=1)
    assert (state.phase, state.seat, state.winner, state.won_by) == ("over", None, 0, "elimination")
    assert refusal(state, Resign(), seat=0).code == "game_over"


def test_conquest_takes_a_base_on_every_island_without_a_castle():
    state = position(**dict.fromkeys("bcde", Holding(0, base="village")), f=Holding(0, boats=1))
    assert after(state, Build("village", "a")).winner is None
    assert after(state, Build("village", "f")).won_by == "conquest"


def test_a_round_begins_when_play_passes_seat_zero_even_if_it_is_out():
    state = after(position(seats=3, d=Holding(2, castle=True)), Resign())
    assert (state.seat, state.round) == (1, 1)
    state = after(state, Roll(), EndTurn(), Roll(), EndTurn(), dice=[1, 1])
    assert (state.seat, state.round) == (1, 2)


@pytest.mark.parametrize(
    ("hand", "holdings", "winner"),
    [
        (NO_CARDS, {"b": Holding(0, base="village"), "f": Holding(1, boats=1)}, 0),
        (NO_CARDS, {"b": Holding(0, base="city"), "f": Holding(1, base="village")}, 0),
        (cards(ore=2), {}, 0),
        (cards(ore=1), {}, 1),
    ],
)
def test_the_round_limit_goes_by_islands_cities_cards_and_then_seat(hand, holdings, winner):
    state = position(hand=hand, rules=Rules(round_limit=5), **holdings)._replace(seat=1, round=5)
    state = after(state, EndTurn())
    assert (state.winner, state.won_by, state.round) == (winner, "round_limit", 5)


def test_an_army_that_can_be_shipped_to_the_front_has_a_prospect():
    behind = Holding(0, castle=True, boats=1, armies=(1,))
    state = position(
        hand=NO_CARDS, a=behind, b=Holding(0, base="village"), c=Holding(1, base="city")
    )
    assert list(prospects(state, 0)) == [(Attack("b", "c", 1), 30, ())]
    assert not is_idle(state, 0)


def test_a_seat_is_idle_only_if_even_the_bank_cannot_help():
    assert is_idle(position(hand=cards(wood=2)), 0)
    assert not is_idle(position(hand=cards(wood=3)), 0)

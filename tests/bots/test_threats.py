"""What a rival could take in one turn. Seat 1 is the rival, and holds one ore unless told."""

import pytest

from games.bots.threats import chance_to_take, danger_to, is_castle_safe, threats_to
from games.engine.board_format import read_board
from games.engine.cards import NO_CARDS, cards
from games.engine.records import replay
from games.engine.rules import STANDARD_RULES
from games.engine.state import Holding
from tests.support.games import sample_record
from tests.support.positions import map_data, position

MINE, THEIRS = Holding(0, base="village"), Holding(1, base="village")
RAIDER = THEIRS._replace(boats=1, armies=(0,))


def scene(hand=NO_CARDS, lanes="ab bc cd de ef fg", **holdings):
    return (
        position(**holdings).with_hand(1, hand)._replace(board=read_board(map_data(lanes, ["ag"])))
    )


def test_it_counts_what_the_rolls_may_buy_and_ends_with_the_game():
    state = position(b=THEIRS._replace(boats=1))._replace(seat=1, phase="income")
    # With one ore, an army takes wheat: a 3, a wild 6, or two brick from B's 2 through the bank.
    assert danger_to(state, 0, "a") == pytest.approx(3 / 6 * 6 / 36)
    swift = state._replace(rules=STANDARD_RULES.at_pace(3))
    assert danger_to(swift, 0, "a") > danger_to(state, 0, "a")
    last = state._replace(rules=state.rules._replace(round_limit=5), round=5)
    assert danger_to(last, 0, "a") > 0
    assert danger_to(last.with_holdings({"f": MINE._replace(boats=1)}), 1, "g") == 0


def test_a_threat_says_what_must_be_built_and_where_it_comes_from():
    [threat] = threats_to(scene(cards(2, 1, 1, 1, 1), c=THEIRS), 0)
    assert (threat.source, threat.target, threat.needs) == ("b", "a", ("boat", "village", "army"))


def test_the_castle_comes_first_at_any_chance_and_other_islands_only_at_a_real_one():
    state = scene(cards(wood=1), b=MINE, c=RAIDER, d=MINE._replace(defense=True), e=MINE)
    assert [threat.target for threat in threats_to(state, 0)] == ["a", "b", "d"]
    assert 0 < danger_to(state, 0, "a") < danger_to(state, 0, "e") + 0.1 < 0.25


def test_a_way_through_a_fort_counts_when_the_open_way_takes_too_many_villages():
    fort = MINE._replace(defense=True)
    state = scene(cards(wood=1), "ab bc cd de ae dg", d=RAIDER, e=fort)
    assert threats_to(state, 0)[0][1:3] == ("e", "a")


def test_a_conquest_opens_the_way_to_a_base_beyond_it():
    assert danger_to(scene(d=RAIDER, c=MINE, b=THEIRS), 0, "a") > 0


def test_no_army_is_built_on_the_main_island():
    state = scene(cards(wheat=1, ore=1), "ag fg", g=Holding(1, castle=True, boats=1))
    assert danger_to(state, 0, "a") == 0
    [threat] = threats_to(state.with_hand(1, cards(1, 1, 1, 0, 1)), 0)
    assert threat.needs == ("village", "army")


def test_two_wild_cards_may_differ():
    state = scene(b=THEIRS._replace(boats=1))._replace(rules=STANDARD_RULES.at_pace(2))
    # 3+5, 3+6, 5+6, 2+3, 2+5 and 2+6 come two ways, and 6+6 one. 2+2 pays for an upgrade too.
    assert danger_to(state, 0, "a") == pytest.approx((13 * 6 + 10) / 36 / 36)


def test_a_castle_is_not_called_safe_while_a_rival_could_loot_another():
    state = scene(f=RAIDER)._replace(hands=(NO_CARDS,) * 3)
    assert is_castle_safe(state.with_holdings({"b": Holding(2, castle=True)}), 0)
    assert not is_castle_safe(state.with_holdings({"e": Holding(2, castle=True)}), 0)


@pytest.mark.parametrize("name", ["four-players-elimination", "conquest"])
def test_every_attack_of_a_game_was_foreseen_as_its_turn_began(name):
    start, attacks = None, 0
    for step in replay(sample_record(name)):
        for event in step.events:
            if event["kind"] == "attacked" and start:
                attacks += 1
                assert chance_to_take(start, event["seat"], event["target"]) > 0
            elif event["kind"] in ("turn_began", "eliminated", "traded"):
                start = step.state if event["kind"] == "turn_began" else None
    assert attacks

"""Single turns on the chain a to g, where the odds can be worked out by hand."""

import pytest

from games.analysis import Reviewer, advice_in, grade_of, judge_attempt, reason_for, review
from games.analysis.advice import advice_for
from games.analysis.facts import comparison_of, facts_for, weightiest
from games.analysis.judge import Judge
from games.analysis.lines import line_ending
from games.analysis.sentences import told
from games.engine.action_format import read_action
from games.engine.actions import (
    Attack,
    BankTrade,
    BeginCombat,
    Build,
    EndTurn,
    Resign,
    Sail,
    Trade,
    Upgrade,
)
from games.engine.cards import NO_CARDS, cards
from games.engine.errors import BadRecord
from games.engine.records import Record, entry_to_json
from games.engine.rules import new_games_rules
from games.engine.state import Holding
from tests.support.positions import after, position

# No roll buys an army or an upgrade, so the armies on the board are all that count.
DEAR = new_games_rules({"costs": {key: {"ore": 9} for key in ("army", "upgrade1", "upgrade2")}})
ASSAULT = [BeginCombat(), Attack("f", "g", 2)]


def siege(**fields):
    """Each has armies next to the other's castle, so the first to strike is likely to win."""
    mine = Holding(0, base="village", boats=1, armies=(1, 2))
    theirs = Holding(1, base="village", boats=1, armies=(1, 1, 1, 2))
    return position(hand=NO_CARDS, f=mine, b=theirs, **fields)


def entries(*actions, dice=()):
    return [entry_to_json(0, action, dice) for action in actions]


def report_on(state, moves):
    return Reviewer(Record(("Ada", "Bo", "Cy")[: len(state.hands)], state, moves)).report(0)


def compared(state, played, better, name=None):
    """The advice and the weightiest fact, for two turns without dice."""
    lines = [line_ending((*each, EndTurn()), after(state, *each)) for each in (played, better)]
    both = comparison_of(state, *map(Judge(0).weigh, lines))
    fact = told([weightiest(facts_for(both, cost=0))], name)
    return told(advice_for(state, lines[1], lines[0])), fact


def test_the_dice_change_the_luck_and_not_the_cost():
    won, lost = (report_on(siege(), entries(*ASSAULT, dice=dice)) for dice in ([6, 1], [1, 6]))
    assert won["cost"] == lost["cost"]
    assert won["luck"][0] > 0 > lost["luck"][0]
    assert 15 * won["luck"][0] + 21 * lost["luck"][0] == pytest.approx(0, abs=0.01)


def test_the_six_faces_of_a_roll_have_no_luck_on_average():
    state = position(hand=cards(wood=1), phase="income", a=Holding(0, True, "village"))
    rolls = [[{"seat": 0, "do": "roll", "dice": [face]}] for face in range(1, 7)]
    luck = [report_on(state, roll)["luck"][0] for roll in rolls]
    assert any(luck)
    assert sum(luck) == pytest.approx(0, abs=0.001)


def test_a_missed_strike_is_told_with_the_odds_of_both_armies():
    mistake = report_on(siege(), entries(EndTurn()))["mistake"]
    assert advice_in(mistake) == "Attack G."
    # 1 - 21/36 * 26/36
    assert reason_for(mistake) == "That had a 58% chance of taking the castle on G in this turn."


def test_resigning_is_not_judged_and_a_rival_who_resigns_starts_the_decision_afresh():
    assert report_on(siege(), entries(Resign()))["cost"] == 0
    moves = [*entries(BeginCombat()), entry_to_json(2, Resign(), []), *entries(EndTurn())]
    assert report_on(siege(seats=3, d=Holding(2, castle=True)), moves)["mistake"]["action"] == 2


def test_an_attempt_is_compared_with_the_played_turn():
    mistake = report_on(siege(), entries(EndTurn()))["mistake"]
    for lost, verdict in ((1.0, "better"), (mistake["lost"], "same"), (0.0, "worse")):
        attempt = judge_attempt(siege(), entries(EndTurn()), {**mistake, "lost": lost})
        assert attempt["verdict"] == verdict
        assert ("but still a blunder" in attempt["text"]) == (verdict == "better")
    with pytest.raises(BadRecord):
        judge_attempt(siege(), entries(Build("city", "c")), mistake)
    with pytest.raises(ValueError, match="neither"):
        judge_attempt(siege(), entries(BeginCombat()), mistake)


def test_a_try_that_goes_wrong_after_its_attack_is_told_which_choice_it_was():
    mistake = report_on(siege(), entries(EndTurn()))["mistake"]
    first = [entry_to_json(0, read_action(each), [1, 6]) for each in mistake["better"][-1:]]
    attempt = judge_attempt(
        siege(), [*mistake["better"][:-1], *first, *entries(EndTurn())], mistake
    )
    assert "Ending the turn after the attack on G failed gives away" in attempt["text"]
    assert 0 < attempt["lost"] < mistake["lost"]
    assert attempt["followed"] == [False]


def test_bank_trades_are_no_reason_for_a_missed_attack():
    mine = Holding(0, base="village", boats=1, armies=(0,))
    state = position(hand=cards(wood=12), rules=DEAR, d=mine, e=Holding(1, boats=1))
    waste = [BankTrade("wood", "brick")] * 6
    assert "take E" in compared(state, waste, [BeginCombat(), Attack("d", "e", 0)])[1]
    assert "the bank 12 cards for 6" in compared(state, waste, [])[1]


def test_a_turn_that_was_played_for_someone_is_not_held_against_them():
    def ledger(by):
        moves = [{**entry, "by": by} for entry in entries(EndTurn())]
        return review(Record(("Ada", "Bo"), siege(), moves))["seats"][0]

    for by in ("stand_in", "clock"):
        assert [ledger(by)[key] for key in ("cost", "turns", "costliest")] == [0, 0, []]
    assert all(ledger(by)["costliest"] for by in ("player", "plan", "standing_order", "bot"))


def test_the_piece_that_would_have_saved_the_castle_is_named_with_the_true_odds():
    raider = Holding(1, base="village", boats=1, armies=(2,))
    state = position(rules=DEAR, b=Holding(0, base="village"), c=raider).with_hand(1, cards(5, 5))
    advice, fact = compared(state, [], [Build("defense", "b")])
    assert advice == "Build a defense on B."
    # 35/36 * 15/36, and then 21/36 * 15/36
    assert fact == (
        "A defense on B would have cut the chance of your castle falling next turn from 41% to 24%."
    )
    assert "of Ada's castle" in compared(state, [], [Build("defense", "b")], "Ada")[1]


def test_a_fleet_left_in_harms_way_is_named():
    mine = Holding(0, base="village", boats=2)
    raider = Holding(1, base="village", boats=1, armies=(0,))
    state = position(hand=NO_CARDS, rules=DEAR, d=mine, f=raider)
    advice, fact = compared(state, [Sail("d", "e"), Sail("d", "e")], [Sail("d", "c")] * 2)
    assert advice == "End with 2 boats on C."
    assert "left 2 boats on E, which an opponent had a 100% chance of taking" in fact


def test_a_poor_trade_and_a_better_purchase_are_told():
    state = position(b=Holding(0, base="village", armies=(0,)))
    gift = Trade(1, cards(wood=5), cards(ore=1))
    assert compared(state, [gift], []) == (
        "Skip the trade.",
        "The trade gave away 5 wood for 1 ore.",
    )
    advice, fact = compared(state, [Upgrade("b", 0)], [Build("village", "a"), Build("city", "a")])
    assert advice == "Build a city on A."
    assert fact == "With that, your islands would have paid 0.8 cards a round, instead of 0.3."


def test_advice_says_what_goes_on_each_island():
    port = Holding(0, boats=1)
    camp = Holding(0, base="village", armies=(0,))
    state = position(hand=cards(wood=9, brick=9, wheat=9, wool=9, ore=9), b=port, c=port, d=camp)
    better = [
        *(Build("village", island) for island in "bc"),
        *(Build(piece, "d") for piece in ("army", "defense")),
        Upgrade("d", 0),
    ]
    assert compared(state, [], better)[0] == (
        "Build a village each on B and C, and an army and a defense on D. Buy an upgrade on D."
    )


def test_a_grade_agrees_with_the_points_shown_beside_it():
    assert [grade_of(lost) for lost in (0.094, 0.096, 0.146)] == [
        "inaccuracy",
        "mistake",
        "blunder",
    ]

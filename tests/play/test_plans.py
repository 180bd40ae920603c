import pytest

from games.bots.plans.following import Stop
from games.bots.plans.steps import Plan
from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Roll
from games.engine.cards import cards
from games.engine.rules import STANDARD_RULES
from games.engine.state import Holding
from games.models import EndOrder, Player
from games.notices.text import text_of_notice
from games.play import moves
from games.play.autopilot import auto_turns, plans
from games.play.autopilot.plans import why_called
from games.play.autopilot.standing_orders import Orders, set_orders
from games.play.clocks.timeouts import take_seat_back
from games.staff import repair
from games.store.plans import plan_of
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    log_of,
    pass_turn,
    past_setup,
    refused,
    start_game,
    sweep_now,
    told,
)

BOAT, VILLAGE = Build("boat", "sunspire"), Build("village", "sunspire")
CITY, VILLAGE_ON_OCHRE = Build("city", "sunspire"), Build("village", "ochre")


def planned(*steps, seat=1, hand=(1, 1, 0, 1, 0), **setup):
    """Red is building. Blue's castle is on Sunspire."""
    table = past_setup(**setup)
    castles = {"frosthold": Holding(0, castle=True), "sunspire": Holding(1, castle=True)}
    islands = dict.fromkeys(table.state.islands) | castles
    table = arrange(table, islands, {1: hand}, phase="building", seat=1 - seat, rolls_left=0)
    return plans.set_plan(table.game.pk, table.players[1].user, Plan(steps))


def blues_turn(table, *dice):
    """What was done for Blue after Red's turn, and whether Blue was then called."""
    calls = told(table, "turn").count("blue")
    table = act(arrange(table, phase="building", rolls_left=0), EndTurn())
    load_dice(table, *dice)
    sweep_now()
    done = log_of(table, table.game.seq)
    assert {actor for _, _, actor in done} <= {"plan"}
    return [do for _, do, _ in done], told(table, "turn").count("blue") > calls


def blue(table):
    return fresh(table).players[1]


def test_a_plan_plays_turns_unasked_and_calls_once_it_is_used_up():
    table = planned(VILLAGE, CITY, hand=cards(wood=1, brick=1))
    assert blues_turn(table, 3) == (["roll", "build", "end_turn"], False)
    assert plan_of(blue(table)).steps == (CITY,)
    arrange(table, hands={1: cards(wheat=1, wool=1)})
    assert blues_turn(table, 5) == (["roll", "build", "end_turn"], False)
    assert blues_turn(table) == ([], True)
    assert (blue(table).plan, blue(table).plan_stop["reason"]) == ([], "used_up")
    assert repair.differences(table.game.pk) == []


def test_a_plan_that_is_used_up_hands_back_a_turn_with_cards_to_spend():
    table = planned(BOAT, hand=cards(wood=3, brick=2, wool=1))
    assert blues_turn(table, 3) == (["roll", "build"], True)
    assert (fresh(table).state.seat, blue(table).plan_stop["reason"]) == (1, "used_up")


def test_a_swift_turn_gets_all_its_rolls():
    table = planned(VILLAGE, hand=cards(), rules=STANDARD_RULES.at_pace(3))
    done = ["roll", "roll", "pick_wild", "roll", "build", "end_turn"]
    assert blues_turn(table, 1, 6, 5) == (done, False)


def storm_repelled():
    """Red's only army has fallen before Blue's castle, and nothing of Red's is left near it."""
    table = planned(VILLAGE, CITY)
    camp = table.state.board.neighbours["sunspire"][0]
    load_dice(arrange(table, {camp: Holding(0, base="village", boats=1, armies=(0,))}), 1, 6)
    table = act(table, BeginCombat(), Attack(camp, "sunspire", 0))
    return arrange(table, {camp: None})


def test_an_attack_on_the_castle_hands_back_one_turn():
    table = storm_repelled()
    assert blues_turn(table) == ([], True)
    assert Stop.from_json(blue(table).plan_stop).text == "Your castle on Sunspire was attacked."
    pass_turn(table)
    assert blues_turn(table, 1) == (["roll", "build", "end_turn"], False)


def test_the_reminder_says_why_the_plan_stopped(time_machine):
    """In a digest it takes the place of the turn's mail."""
    table = storm_repelled()
    blues_turn(table)
    time_machine.move_to(fresh(table).game.remind_at)
    sweep_now()
    news = text_of_notice(table.game.notices.get(topic="reminder"), fresh(table))
    assert "Your plan stopped. Your castle on Sunspire was attacked." in news.says


def test_whoever_changes_their_plan_after_an_attack_is_not_called_for_it():
    table = storm_repelled()
    plans.add(table.game.pk, blue(table).user, [BOAT])
    assert blues_turn(table, 1) == (["roll", "build", "end_turn"], False)


def test_planning_draws_no_die_and_makes_no_move():
    before = planned()
    after = plans.fill(before.game.pk, blue(before).user)
    assert plan_of(after.players[1]).steps
    assert (after.game.dice_drawn, after.game.seq) == (before.game.dice_drawn, before.game.seq)


def test_a_purchase_by_hand_is_ticked_off_and_undo_brings_it_back():
    table = act(planned(BOAT, BOAT, seat=0), BOAT)
    assert plan_of(blue(table)).steps == (BOAT,)
    moves.undo(table.game.pk, blue(table).user, table.game.seq)
    assert plan_of(blue(table)).steps == (BOAT, BOAT)


def test_the_turn_under_way_is_played_only_when_asked():
    table = planned(VILLAGE, seat=0)
    sweep_now()
    assert log_of(table, table.game.seq) == []
    plans.play_now(table.game.pk, blue(table).user, table.game.seq)
    assert [do for _, do, _ in log_of(table, table.game.seq)] == ["build", "end_turn"]


def test_whoever_leaves_a_turn_to_the_plan_learns_at_once_that_it_stopped():
    table = planned(BOAT, VILLAGE, VILLAGE_ON_OCHRE, seat=0, hand=cards(wood=2, brick=1, wool=1))
    arrange(table, {"ochre": Holding(0, base="village")}, {0: cards()})
    table = plans.play_now(table.game.pk, blue(table).user, fresh(table).game.seq)
    assert (table.state.seat, table.game.autopilot) == (1, "")
    assert "Another player holds Ochre" in why_called(table, table.players[1])


def test_a_seat_taken_back_in_combat_is_left_to_its_player():
    table = arrange(planned(VILLAGE, seat=0), phase="combat")
    Player.objects.filter(pk=blue(table).pk).update(stood_in=True)
    take_seat_back(table.game.pk, blue(table).user)
    sweep_now()
    assert (fresh(table).game.autopilot, fresh(table).game.sweep_error) == ("", "")
    assert "Combat has begun" in Stop.from_json(blue(table).plan_stop).text


@pytest.mark.parametrize("fault", [lambda *_: 1 / 0, lambda *_: [Roll(), Build("boat", "ochre")]])
def test_a_plan_that_fails_calls_its_player(monkeypatch, fault):
    table = planned(VILLAGE)
    monkeypatch.setattr(auto_turns, "next_moves", fault)
    assert blues_turn(table, 1) == ([], True)
    assert blue(table).plan_stop["reason"] == "impossible"


def test_a_plan_cleared_as_its_turn_begins_calls_without_blaming_standing_orders():
    raider = Holding(0, base="village", boats=1, armies=(0,))
    table = act(arrange(planned(VILLAGE), {"ochre": raider}), EndTurn())
    calls = told(table, "turn").count("blue")
    plans.clear(table.game.pk, blue(table).user)
    sweep_now()
    assert (told(table, "turn").count("blue"), blue(table).orders_stopped) == (calls + 1, "")


def test_standing_orders_dont_end_a_turn_that_the_plan_handed_back():
    table = planned(VILLAGE)
    saving = Orders(roll=True, wild="ore", end=EndOrder.SAVING, goal=cards(wheat=40))
    set_orders(table.game.pk, blue(table).user, saving)
    arrange(table, hands={1: cards(wood=1, brick=1)})
    blues_turn(table, 2)
    assert blues_turn(table, 1) == ([], True)
    act(table, Roll())
    sweep_now()
    assert fresh(table).state.seat == 1


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([Build("village", "frosthold")], "Another player holds Frosthold"),
        ([Build("army", "sunspire")], "it is your main island"),
        ([Build("boat", "atlantis")], "atlantis"),
        ([BOAT] * 10, "at most 10"),
    ],
)
def test_what_cant_be_planned_is_refused(steps, reason):
    table = planned(BOAT)
    with refused(reason):
        plans.add(table.game.pk, table.players[1].user, steps)


def test_there_is_no_planning_during_setup():
    table = start_game()
    with refused("once the castles are all placed"):
        plans.fill(table.game.pk, table.players[0].user)

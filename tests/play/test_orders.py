from games.engine.actions import Build, Roll
from games.engine.cards import NO_CARDS, cards
from games.engine.state import Holding
from games.models import EndOrder
from games.play.autopilot.standing_orders import Orders, set_orders
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    log_of,
    pass_turn,
    past_setup,
    refused,
    sweep_now,
    take_income,
    told,
)

WHEN_IDLE = Orders(roll=True, wild="ore", end=EndOrder.IDLE)
SAVING = Orders(roll=True, wild="ore", end=EndOrder.SAVING, goal=cards(wheat=40))


def blues_turn(orders, die=1, hand=NO_CARDS, islands=None):
    """What Blue's orders did when the turn came to them, and whether Blue was then called."""
    table = past_setup()
    set_orders(table.game.pk, table.players[1].user, orders)
    table = pass_turn(arrange(table, islands, hands={0: NO_CARDS, 1: hand}))
    load_dice(table, die)
    sweep_now()
    done = log_of(table, table.game.seq)
    assert {actor for _, _, actor in done} <= {"standing_order"}
    return fresh(table), [do for _, do, _ in done], told(table, "turn").count("blue") > 1


def test_orders_are_off_until_asked_for():
    assert blues_turn(Orders())[1:] == ([], True)


def test_an_idle_turn_is_played_with_no_mail():
    table, done, called = blues_turn(WHEN_IDLE, die=6)
    assert (done, called) == (["roll", "pick_wild", "end_turn"], False)
    assert table.state.hands[1] == cards(ore=1)


def test_the_player_is_called_where_the_orders_end():
    assert blues_turn(Orders(roll=True))[1:] == (["roll"], True)
    assert blues_turn(Orders(roll=True, end=EndOrder.IDLE), die=6)[1:] == (["roll"], True)


def test_the_player_is_called_when_the_bank_would_pay_for_a_piece():
    assert blues_turn(WHEN_IDLE, hand=cards(ore=2))[1:] == (["roll"], True)


def test_the_player_is_called_when_they_have_an_attack():
    camp = Holding(1, base="village", boats=1, armies=(0,))
    islands = {"redcliff": camp, "westlea": Holding(0, base="village")}
    assert blues_turn(WHEN_IDLE, islands=islands)[1:] == (["roll"], True)


def test_saving_up_ends_turns_until_the_cards_are_there():
    orders = Orders(roll=True, end=EndOrder.SAVING, goal=cards(wood=4))
    assert blues_turn(orders, hand=cards(wood=2, wool=5))[1:] == (["roll", "end_turn"], False)
    assert blues_turn(orders, hand=cards(wood=3))[1:] == (["roll"], True)


def test_orders_stop_when_an_enemy_army_can_reach_an_island():
    camp = Holding(0, base="village", boats=1, armies=(0,))
    table, done, called = blues_turn(WHEN_IDLE, islands={"redcliff": camp})
    assert (done, called, table.mover.orders_stopped) == ([], True, "threat")
    assert act(table, Roll()).game.autopilot == ""


def test_a_game_never_plays_itself():
    table = past_setup()
    for player in table.players:
        set_orders(table.game.pk, player.user, SAVING)
    sweep_now()
    table = fresh(table)
    assert (table.game.round, table.game.seat, table.mover.orders_stopped) == (6, 0, "streak")
    table = pass_turn(table)
    sweep_now()
    table = pass_turn(table)
    sweep_now()
    assert fresh(table).game.round == 12


def test_orders_go_on_after_a_roll_by_hand_but_not_after_building():
    table, done, _ = blues_turn(Orders(end=EndOrder.SAVING, goal=cards(ore=9)), hand=cards(1, 1))
    assert done == []
    assert take_income(table).game.autopilot == "standing_order"
    act(table, Build("village", "frosthold"))
    assert sweep_now() == 0


def test_saving_up_needs_a_goal():
    table = past_setup()
    with refused("which cards"):
        set_orders(table.game.pk, table.mover.user, Orders(end=EndOrder.SAVING))

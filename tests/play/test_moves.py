import json

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.engine.actions import (
    Attack,
    BankTrade,
    BeginCombat,
    Build,
    EndTurn,
    PickWild,
    Resign,
    Roll,
    Sail,
    Trade,
)
from games.engine.cards import cards
from games.engine.dice import die_at
from games.engine.position import position_to_json
from games.engine.state import Holding
from games.models import Game, Piece, Player
from games.play import moves, offers
from games.play.legal_moves import can_undo, options
from games.staff import repair
from games.store.log import actions_not_undone, position_at
from tests.support.games import (
    RECORDS,
    SECRET,
    act,
    arrange,
    fresh,
    load_dice,
    log_of,
    make_user,
    pass_turn,
    past_setup,
    recorded_game,
    refused,
    start_game,
    take_income,
    told,
)

EXPECTED = json.loads((RECORDS / "expected.json").read_text())
HOME = "sunspire"  # seat 0's castle after past_setup()


def building():
    return arrange(take_income(past_setup()), hands={0: cards(4, 4, 4, 4, 4)})


def undo(table):
    return moves.undo(table.game.pk, table.players[0].user, fresh(table).game.seq)


@pytest.mark.parametrize("name", [name for name in EXPECTED if "illegal" not in name])
def test_rows_and_log_hold_each_sample_game(name):
    table = recorded_game(name.removesuffix(".json"))
    assert position_to_json(table.state) == EXPECTED[name]
    assert position_at(table.game, table.game.seq) == table.state
    assert repair.differences(table.game.pk) == []


def test_dice_follow_the_secret_in_order():
    table = past_setup()
    for _ in range(6):
        table = pass_turn(table)
    dice = [
        die for entry in actions_not_undone(table.game) for die in entry.request.get("dice", [])
    ]
    assert dice == [die_at(bytes.fromhex(SECRET), index) for index in range(6)]
    assert table.game.dice_seed is None
    assert act(table, Resign()).game.dice_seed == SECRET


def test_a_move_sent_twice_applies_once():
    table = past_setup()
    move = (table.game.pk, table.mover.user, table.game.seq, [Roll()])
    moves.move(*move)
    with refused("has changed"):
        moves.move(*move)


def test_who_may_not_move():
    table = past_setup()
    with refused("isn't your turn"):
        act(table, Roll(), user=table.players[1].user)
    outsider = make_user("outsider")
    with refused("no seat"):
        act(table, Resign(), user=outsider)
    with refused("make an offer"):
        act(table, Trade(1, cards(wood=1), cards(ore=1)))


def test_a_step_of_several_actions_applies_whole_or_not_at_all():
    table = building()
    with refused("main island"):
        act(table, BankTrade("wood", "ore"), Build("army", HOME))


@pytest.mark.parametrize("die", [1, 6])
def test_a_refusal_never_tells_how_dice_would_fall(die):
    table = past_setup()
    load_dice(table, die)
    with refused("Nothing can follow dice"):
        act(table, Roll(), Build("army", HOME))


def test_each_turn_queues_one_mail_and_the_end_tells_everyone():
    table = pass_turn(past_setup())
    assert told(table, "start") == ["red", "blue"]
    assert told(table, "turn") == ["blue", "red", "red", "blue"]
    assert told(act(table, Resign()), "end") == ["red", "blue"]


def test_being_knocked_out_is_told_and_places_go_by_order_of_leaving():
    table = recorded_game("four-players-elimination")
    names = [table.names[seat] for seat in table.state.out]
    assert told(table, "knocked_out") == names[:2]
    assert [table.players[seat].place for seat in (*table.state.out, table.state.winner)] == [
        4,
        3,
        2,
        1,
    ]


def test_a_move_takes_as_many_queries_late_in_a_game_as_early():
    def queries(table):
        with CaptureQueriesContext(connection) as captured:
            moves.move(table.game.pk, table.mover.user, table.game.seq, [BeginCombat()])
        return [query["sql"].split()[0] for query in captured]

    early, late = building(), building()
    for _ in range(60):
        late = take_income(act(late, EndTurn()))
    assert queries(early) == queries(late)


def test_undo_takes_back_one_step_at_a_time_and_the_record_holds_what_stood():
    start = building()
    boat = act(start, Build("boat", HOME))
    table = act(boat, BankTrade("ore", "wood"), Build("village", HOME))
    assert undo(table).state == boat.state
    table = undo(table)
    assert fresh(table).state == table.state == start.state
    assert [do for _, do, _ in log_of(table, start.game.seq)][3:] == ["undo"] * 3
    assert actions_not_undone(table.game).last().seq == start.game.seq
    assert repair.differences(table.game.pk) == []


def test_a_wild_pick_can_be_undone_but_not_the_roll():
    table = past_setup()
    load_dice(table, 6)
    table = undo(act(act(table, Roll()), PickWild("ore")))
    assert table.state.phase == "wild"
    with refused("nothing to undo"):
        undo(table)


def _battle(table):
    camp = Holding(0, base="village", boats=1, armies=(0,))
    table = arrange(table, {"ochre": camp, "cinder": Holding(1, boats=1)})
    return act(table, BeginCombat(), Attack("ochre", "cinder", 0))


def _trade(table):
    _, offer = offers.make(table.game.pk, table.players[0].user, cards(wood=1), cards(ore=1))
    return offers.accept(table.game.pk, table.players[1].user, offer.pk)


@pytest.mark.parametrize("barrier", [_battle, _trade, lambda table: act(table, EndTurn())])
def test_undo_never_goes_past(barrier):
    table = barrier(act(building(), Build("boat", HOME)))
    assert not can_undo(table, table.players[0])
    with refused("nothing to undo"):
        undo(table)


def test_undo_never_goes_past_another_seats_resignation():
    table = take_income(past_setup(3))
    table = act(table, BeginCombat())
    table = act(table, Resign(), user=table.players[2].user)
    with refused("nothing to undo"):
        undo(table)


def test_after_500_actions_a_turn_can_only_be_ended():
    table = act(building(), Build("boat", HOME))
    there_and_back = [Sail(HOME, "ochre"), Sail("ochre", HOME)]
    table = act(table, *(there_and_back * 250)[:499])
    assert options(table, table.mover) == [EndTurn()]
    with refused("at most 500 moves"):
        act(table, BeginCombat())
    with refused("at most 500 moves"):
        undo(table)
    table = take_income(pass_turn(act(table, EndTurn())))
    assert BeginCombat() in options(table, table.mover)


def test_the_database_refuses_impossible_rows():
    table = act(building(), Build("village", HOME))
    island = table.game.islands.get(key=HOME)
    for write in (
        lambda: Piece.objects.create(island=island, kind="city"),
        lambda: Piece.objects.create(island=island, kind="army", level=3),
        lambda: Piece.objects.create(island=island, kind="defense", count=2),
        lambda: Player.objects.update(wood=-1),
        lambda: Player.objects.update(seat=0),
        lambda: Game.objects.update(due_at=None),
        lambda: Game.objects.update(winner=0),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            write()


def test_nobody_resigns_during_setup():
    table = start_game()
    with refused("castles must all be placed"):
        act(table, Resign())

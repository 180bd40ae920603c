"""The fixture that the tests of cost rely on is a true game, and a heavy one."""

from django.core.management import call_command

from games.engine.position import position_to_json
from games.engine.records import final_state, read_record
from games.engine.turn import legal_actions
from games.history.records import record_of
from tests.support.big import big_game, big_state


def test_big_is_a_legal_game_with_huge_armies(db):
    table = big_game()
    replayed = final_state(read_record(record_of(table), {}))
    assert position_to_json(replayed) == position_to_json(table.state)
    assert position_to_json(replayed) == position_to_json(big_state())
    assert (table.game.seq, table.state.phase, table.mover.name) == (5000, "building", "red")
    for seat in (0, 1):
        assert sum(len(held.armies) for held in table.state.held_by(seat).values()) > 730
    assert len(legal_actions(table.state)) > 83_777
    call_command("verify_games")

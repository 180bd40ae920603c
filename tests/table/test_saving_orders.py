import pytest

from tests.support.games import fresh, log_of, pass_turn, past_setup, sweep_now, take_income

pytestmark = pytest.mark.django_db
END_TURN = '[{"do": "end_turn"}]'
SAVING = {"roll": "on", "wild": "wood", "end": "saving", "ore": "9"}


@pytest.mark.parametrize("rolls_first", [True, False])
def test_saving_up_leaves_the_turn_under_way_to_the_player(client, rolls_first):
    table = take_income(past_setup()) if rolls_first else past_setup()
    client.force_login(table.mover.user)
    page = client.post(f"/games/{table.game.pk}/orders/", SAVING, follow=True).text
    assert "They start with your next turn" in page
    assert "Turn standing orders off" in page
    sweep_now()
    if not rolls_first:
        take_income(table)
        sweep_now()
    assert (fresh(table).game.seat, fresh(table).state.phase) == (0, "building")

    client.post(
        f"/games/{table.game.pk}/move/", {"version": fresh(table).game.seq, "move": END_TURN}
    )
    pass_turn(table)
    sweep_now()
    assert log_of(table)[-1] == (0, "end_turn", "standing_order")

from games.engine.actions import Build, Sail
from games.engine.state import Holding
from games.engine.turn import legal_actions
from tests.support.positions import after, position, refusal

HOME = Holding(0, castle=True, boats=1)


def reach(state):
    return {action.target for action in legal_actions(state) if isinstance(action, Sail)}


def test_a_boat_gets_one_lane_past_what_you_own_and_further_with_a_base():
    state = position(a=HOME)
    assert reach(state) == {"b"}
    state = after(state, Sail("a", "b"))
    assert reach(state) == {"a"}
    assert reach(after(state, Build("village", "b"))) == {"a", "c"}


def test_passing_through_a_free_island_does_not_claim_it():
    state = after(position(a=HOME, c=Holding(0, base="village")), Sail("a", "d"))
    assert set(state.islands) == {"a", "c", "d", "g"}


def test_another_players_island_bars_the_way():
    state = position(a=HOME, b=Holding(1, boats=1), c=Holding(0, base="village"))
    assert reach(state) == set()
    assert "Another player holds B" in refusal(state, Sail("a", "b")).message


def test_a_claim_lasts_until_the_last_piece_leaves():
    state = position(b=Holding(0, boats=1, armies=(0, 1)))
    assert after(state, Sail("b", "a", (1,))).islands["b"] == Holding(0, armies=(0,))
    emptied = after(state, Sail("b", "a", (0, 1)))
    assert "b" not in emptied.islands
    assert emptied.islands["a"] == HOME._replace(armies=(0, 1))


def test_a_sailing_needs_a_boat_its_armies_and_another_island():
    assert refusal(position(), Sail("a", "b")).code == "no_boat"
    assert refusal(position(a=HOME), Sail("a", "b", (0,))).code == "no_army"
    assert "already on A" in refusal(position(a=HOME), Sail("a", "a")).message

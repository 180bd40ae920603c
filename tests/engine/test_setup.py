import itertools
import random

import pytest

from games.engine.actions import PlaceCastle, Resign, Roll
from games.engine.board import Board
from games.engine.board_format import read_board
from games.engine.errors import Refusal
from games.engine.setup import new_game, seat_counts
from games.engine.turn import legal_actions
from games.maps import built_in_maps
from tests.support.positions import CHAIN, after, map_data, refusal

WORLD = built_in_maps()["known-world"]


def sites(state):
    return {action.island for action in legal_actions(state)}


def test_two_players_start_on_opposite_islands():
    state = new_game(WORLD, 2)
    assert sites(state) == {"frosthold", "sunspire", "dawnwatch", "duskgate"}
    state = after(state, PlaceCastle("duskgate"))
    assert sites(state) == {"dawnwatch"}
    assert "Dawnwatch" in refusal(state, PlaceCastle("sunspire")).message


def test_castles_go_from_the_last_seat_to_the_first_which_then_opens():
    state, seats = new_game(WORLD, 3), []
    for island in ("anvil", "cinder", "westlea"):
        seats.append(state.seat)
        state = after(state, PlaceCastle(island))
    assert seats == [2, 1, 0]
    assert (state.phase, state.seat, state.round) == ("income", 0, 1)


def test_every_castle_keeps_a_free_neighbour():
    state = after(new_game(WORLD, 4), PlaceCastle("frosthold"), PlaceCastle("pinereach"))
    assert refusal(state, PlaceCastle("redcliff")).code == "castle_site"
    state = after(new_game(WORLD, 4), PlaceCastle("redcliff"), PlaceCastle("pinereach"))
    assert refusal(state, PlaceCastle("frosthold")).code == "castle_site"


@pytest.mark.parametrize("action", [Roll(), Resign()])
def test_nothing_else_happens_during_setup(action):
    assert refusal(new_game(WORLD, 2), action).message == "The castles must all be placed first."


def test_a_map_is_refused_for_a_number_that_it_does_not_suit():
    with pytest.raises(Refusal, match="a map for 2 players, not 3"):
        new_game(read_board(map_data("ab bc", ["ac"])), 3)
    assert seat_counts(CHAIN) == (2, 3)


def _never_runs_out(board, seats):
    def allowed(castles):
        return all(set(board.neighbours[castle]) - set(castles) for castle in castles)

    return all(
        any(allowed((*castles, site)) for site in board.islands if site not in castles)
        for placed in range(seats)
        for castles in itertools.combinations(board.islands, placed)
        if allowed(castles)
    )


def test_seat_counts_agree_with_trying_every_setup():
    rng, seen = random.Random(1), set()
    for _ in range(1500):
        ids = "abcdefghi"[: rng.randint(3, 9)]
        lanes = {(rng.choice(ids[:at]), ids[at]) for at in range(1, len(ids))}
        lanes |= {tuple(sorted(rng.sample(ids, 2))) for _ in range(rng.randint(0, 6))}
        board = Board("m", "M", 1, 1, dict.fromkeys(ids), tuple(sorted(lanes)), ())
        expected = tuple(seats for seats in (3, 4) if _never_runs_out(board, seats))
        assert seat_counts(board) == expected, lanes
        seen.add(expected)
    assert seen == {(), (3,), (3, 4)}

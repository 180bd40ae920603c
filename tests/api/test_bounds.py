"""No answer of the API grows with a game, and none is dear to refuse."""

from unittest.mock import Mock

import pytest

from games.api import lobby as routes
from games.editions import changes as editions
from games.engine.board_format import board_to_json
from games.lobby import seating
from games.maps import built_in_maps
from tests.support.api import Caller
from tests.support.big import big_board, big_state
from tests.support.games import arrange, past_setup

pytestmark = pytest.mark.django_db


def big_position():
    state, table = big_state(), past_setup(board=big_board())
    return arrange(table, state.islands, dict(enumerate(state.hands)), phase="building").game


def test_the_main_routes_take_few_queries_however_many_games(django_assert_num_queries):
    *_, table = (past_setup() for _ in range(3))
    red, game = Caller("red"), f"games/{table.game.pk}"
    red.get(game)  # notes the token's use, and reads the map
    counts = {"games": 5, "games?status=open": 3, "history": 2, "maps": 1, game: 4}
    counts |= {f"{game}/record": 6, f"{game}/offers": 4, f"{game}/plan": 4}
    for path, count in counts.items():
        with django_assert_num_queries(count, info=path):
            assert red.get(path).status_code == 200
    roll = {"version": table.game.seq, "action": {"do": "roll"}}
    with django_assert_num_queries(9):  # two are the test's savepoint
        assert red.post(f"{game}/actions", roll).status_code == 200


def test_a_huge_list_is_thinned_and_what_it_leaves_out_can_be_posted():
    game, red = big_position(), Caller("red")
    seen = red.get(f"games/{game.pk}").json()
    assert 4000 < len(seen["legal_actions"]) <= 5000
    assert seen["legal_actions_complete"] is False
    assert Caller("blue").get(f"games/{game.pk}").json()["legal_actions_complete"] is True
    unlisted = {**seen["legal_actions"][0], "armies": [0]}
    assert unlisted not in seen["legal_actions"]
    assert red.move(game.pk, unlisted).status_code == 200


def test_the_games_of_a_page_share_its_actions_and_it_ends_early_without_losing_one(monkeypatch):
    monkeypatch.setattr(routes, "_MOST_ISLANDS_A_PAGE", 700)
    made = [big_position(), past_setup().game, *(big_position() for _ in range(4))]
    red = Caller("red")
    first = red.get("games").json()
    second = red.get(first["next"]).json()
    assert 9000 < sum(len(each["legal_actions"]) for each in first["items"]) <= 10_000
    assert all({"do": "end_turn"} in each["legal_actions"] for each in first["items"])
    assert (len(first["items"]), second["next"]) == (4, None)
    assert [each["id"] for each in first["items"] + second["items"]] == [g.pk for g in made[::-1]]
    assert second["items"][0]["legal_actions"] == [{"do": "roll"}]


@pytest.fixture
def maps_read(monkeypatch):
    spy = Mock(wraps=routes.read_map_file)
    monkeypatch.setattr(routes, "read_map_file", spy)
    return spy


def with_a_map(**options):
    return {"seats": 2, "map": board_to_json(built_in_maps()["the-narrows"]), **options}


@pytest.mark.parametrize(
    "wrong",
    [{"turn_hours": 0}, {"bots": ["wise"]}, {"title": "x" * 61}, {"house_rules": {"costs": 1}}],
)
def test_a_wrong_option_is_refused_before_the_map_is_read(maps_read, wrong):
    assert Caller("red").post("games", with_a_map(**wrong)).status_code == 422
    maps_read.assert_not_called()


@pytest.mark.parametrize("limit", [seating.NEW_GAMES, editions.UPLOADS], ids=lambda each: each.name)
def test_the_pages_limits_hold_and_come_before_the_map(maps_read, limit):
    red = Caller("red")
    for _ in range(limit.times - 1):
        limit.spend(red.user.pk)
    assert red.post("games", {"seats": 2, "map": "atlantis"}).status_code == 422
    assert [red.post("games", with_a_map()).status_code for _ in range(2)] == [201, 429]
    assert maps_read.call_count == 1

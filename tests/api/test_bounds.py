"""No answer of the API grows with a game, and none is dear to refuse."""

import pytest

from games.api import lobby as routes
from tests.support.api import Caller
from tests.support.big import big_board, big_state
from tests.support.games import arrange, past_setup

pytestmark = pytest.mark.django_db


def big_position():
    state, table = big_state(), past_setup(board=big_board())
    return arrange(table, state.islands, dict(enumerate(state.hands)), phase="building").game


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

import pytest

from games.engine.actions import EndTurn
from tests.support.api import Caller
from tests.support.games import act, sweep_now
from tests.support.scenes import frontier

pytestmark = pytest.mark.django_db

CITY = {"do": "build", "piece": "city", "island": "cinder"}


def test_a_plan_is_set_filled_and_says_why_it_stopped():
    table = frontier()
    blue, path = Caller("blue"), f"games/{table.game.pk}/plan"
    reply = blue.send("PUT", path, {"steps": [CITY], "bank": False}).json()
    assert reply == {"steps": [CITY], "bank": False, "obstacles": [None], "stopped": None}
    first, *more = blue.post(f"{path}/fill").json()["steps"]
    assert first == CITY
    assert more
    assert Caller("red").get(path).json()["steps"] == []
    act(table, EndTurn())
    sweep_now()
    assert blue.get(path).json()["stopped"]["reason"] == "threat"
    assert blue.send("PUT", path, {}).json()["steps"] == []


@pytest.mark.parametrize("steps", [[{"do": "resign"}], [{**CITY, "island": 7}], [CITY] * 2, "city"])
def test_bad_plans_are_refused(steps):
    path = f"games/{frontier().game.pk}/plan"
    assert Caller("blue").send("PUT", path, {"steps": steps}).status_code == 422

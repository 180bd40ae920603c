import json
import random

import pytest

from games.engine import records
from games.engine.cards import cards
from games.engine.position import position_to_json
from games.lobby import seating
from games.maps import built_in_maps
from games.models import Action, Player
from games.models.setup import Setup
from tests.support.api import Caller
from tests.support.games import (
    SECRET,
    arrange,
    fresh,
    load_dice,
    past_setup,
    start_game,
    take_income,
)

pytestmark = pytest.mark.django_db

ROLL = {"do": "roll"}
RICH = cards(5, 5, 5, 5, 5)


def test_a_whole_game_of_listed_actions_gives_a_record_that_replays_to_its_position():
    game_id = start_game(rules=records.read_rules({"round_limit": 5})).game.pk
    callers, rng = [Caller("red"), Caller("blue")], random.Random(1)
    game = callers[0].get(f"games/{game_id}").json()
    while game["status"] == "running":
        assert SECRET not in json.dumps([game, callers[0].get(f"games/{game_id}/record").json()])
        mover = callers[game["position"]["seat"]]
        action = rng.choice(mover.get(f"games/{game_id}").json()["legal_actions"])
        game = mover.move(game_id, action).json()
    record = callers[0].get(f"games/{game_id}/record").json()
    assert (game["status"], game["legal_actions"], record["dice_seed"]) == ("finished", [], SECRET)
    replayed = records.final_state(records.read_record(record, built_in_maps()))
    assert position_to_json(replayed) == game["position"]


def test_only_the_player_to_move_has_legal_actions():
    path = f"games/{past_setup().game.pk}"
    offered = [Caller(name).get(path).json()["legal_actions"] for name in ("red", "blue", "gold")]
    assert offered == [[ROLL], [], []]


def test_a_seat_and_dice_in_an_action_are_ignored():
    table, red = past_setup(), Caller("red")
    load_dice(table, 2)
    assert red.move(table.game.pk, {**ROLL, "seat": 1, "dice": [6]}).status_code == 200
    last = red.get(f"games/{table.game.pk}/record").json()["actions"][-1]
    assert (last["seat"], last["dice"], last["by"]) == (0, [2], "player")


@pytest.mark.parametrize(
    ("name", "body", "status"),
    [
        ("red", {"version": 1, "action": ROLL}, 409),
        ("red", {"version": 10**30, "action": ROLL}, 409),
        ("red", {"version": 2, "action": {"do": "end_turn"}}, 422),
        ("red", {"version": 2, "action": {"do": "fly"}}, 422),
        ("red", {"version": 2, "action": {"do": "build", "piece": "boat", "island": "\0"}}, 422),
        ("red", {"version": 2, "action": "roll"}, 422),
        ("red", {"version": "2", "action": ROLL}, 422),
        ("red", {"action": ROLL}, 422),
        ("red", b"\xff{", 422),
        (
            "red",
            {"version": 2, "action": {"do": "trade", "with": 1, "give": {"ore": 1}, "get": {}}},
            422,
        ),
        ("blue", {"version": 2, "action": ROLL}, 422),
        ("gold", {"version": 2, "action": ROLL}, 403),
        ("gold", {"version": 0, "action": {"do": "fly"}}, 403),
    ],
)
def test_a_refused_action_says_why_and_writes_nothing(name, body, status):
    table = past_setup()
    reply = Caller(name).post(f"games/{table.game.pk}/actions", body)
    assert (reply.status_code, bool(reply.json()["error"])) == (status, True)
    assert (Action.objects.count(), fresh(table).state) == (2, table.state)


def test_a_waiting_player_can_resign():
    game = Caller("blue").move(past_setup().game.pk, {"do": "resign"}).json()
    assert (game["status"], game["position"]["winner"]) == ("finished", 0)


def test_an_undone_action_leaves_the_record():
    table, red = arrange(take_income(past_setup()), hands={0: RICH}), Caller("red")
    path = f"games/{table.game.pk}"
    before, record = red.get(path).json(), red.get(f"{path}/record").json()
    moved = red.move(table.game.pk, {"do": "bank_trade", "give": "ore", "get": "wool"}).json()
    assert (before["can_undo"], moved["can_undo"]) == (False, True)
    undone = red.post(f"{path}/undo", {"version": moved["version"]}).json()
    assert undone["position"] == before["position"] != moved["position"]
    assert red.get(f"{path}/record").json() == record


def test_a_seat_is_taken_back_from_a_stand_in():
    path, blue = f"games/{past_setup(3).game.pk}", Caller("blue")
    Player.objects.filter(seat=1).update(stood_in=True)
    assert blue.get(path).json()["stood_in"]
    assert not blue.post(f"{path}/take-back-seat").json()["stood_in"]


def test_standing_orders_are_off_until_set():
    path, blue = f"games/{past_setup().game.pk}/orders", Caller("blue")
    off = {"roll": False, "wild": None, "end": None, "goal": {}}
    wanted = {"roll": True, "wild": "ore", "end": "saving", "goal": {"ore": 2}}
    assert blue.get(path).json() == off
    assert blue.send("PUT", path, wanted).json() == blue.get(path).json() == wanted
    assert blue.send("PUT", path, {"end": "saving"}).status_code == 422
    assert blue.send("PUT", path, {}).json() == off


def test_an_accepted_offer_is_a_trade():
    path, red, blue = f"games/{past_setup().game.pk}", Caller("red"), Caller("blue")
    made = red.post(f"{path}/offers", {"give": {"wood": 1}, "get": {"ore": 1}, "with": 1})
    assert made.status_code == 201
    (seen,) = blue.get(f"{path}/offers").json()["items"]
    assert seen == {**made.json(), "awaits_you": True}
    assert red.post(f"{path}/offers/{seen['id']}/accept").status_code == 422
    hands = blue.post(f"{path}/offers/{seen['id']}/accept").json()["position"]["hands"]
    assert [(hand["wood"], hand["ore"]) for hand in hands] == [(0, 2), (2, 0)]
    assert blue.post(f"{path}/offers/{seen['id']}/accept").status_code == 422


@pytest.mark.parametrize(("name", "answer"), [("blue", "decline"), ("red", "withdraw")])
def test_an_offer_can_be_closed_with_no_trade(name, answer):
    path, caller = f"games/{past_setup().game.pk}", Caller(name)
    offer = Caller("red").post(f"{path}/offers", {"give": {"wood": 1}, "get": {"ore": 1}}).json()
    game = caller.post(f"{path}/offers/{offer['id']}/{answer}").json()
    assert (game["open_offers"], game["version"]) == (0, 2)
    assert caller.post(f"{path}/offers/{10**30}/{answer}").status_code == 404


def test_the_record_of_an_open_game_has_its_hash_and_can_be_read():
    red = Caller("red")
    game = seating.create_game(red.user, Setup(seats=3)).game
    record = red.get(f"games/{game.pk}/record").json()
    assert (record["dice_hash"], "dice_seed" in record) == (game.dice_hash, False)
    assert len(records.read_record(record, built_in_maps()).players) == 3

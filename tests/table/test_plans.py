import re

import pytest

from games.engine.actions import Build, EndTurn, Roll
from games.engine.cards import cards
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.store.plans import plan_of
from games.table.choices import move_value
from tests.support.games import act, arrange, fresh, load_dice, sweep_now
from tests.support.scenes import frontier

CITY, ARMY = Build("city", "cinder"), Build("army", "cinder")


def steps_of(table):
    return plan_of(fresh(table).players[1]).steps


def test_only_its_owner_sees_a_plan(at):
    table = frontier(is_public=True)
    assert 'class="ghost' in at(table, 1).post("plan/", add=move_value(CITY)).html
    assert "City on Cinder" in at(table, 1).get(show="plan")
    for other in (0, None):
        page = at(table, other).get(show="plan")
        assert 'class="ghost' not in page.html
        assert "City on Cinder" not in page


def test_a_change_from_an_outdated_page_touches_no_other_step(at):
    table = frontier()
    blue = at(table, 1)
    page = blue.post("plan/", add=move_value(CITY, ARMY), focus="show=plan")
    [seen] = re.findall(r'name="plan_seen" value="(\d+)"', page.html)
    blue.post("plan/", put_off=0, plan_seen=seen)
    assert "changed after you opened" in blue.post("plan/", remove=0, plan_seen=seen)
    assert steps_of(table) == (ARMY, CITY)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Say what to change"),
        ({"add": move_value(Roll())}, "only things to build"),
        ({"remove": 3}, "changed after you opened"),
        ({"plan": "play_now"}, "isn’t waiting for you"),
    ],
)
def test_bad_changes_are_refused_in_words(at, fields, words):
    assert words in at(frontier(), 1).post("plan/", **fields)


def test_a_plan_is_exported_and_erased_with_the_account(at):
    table = frontier()
    at(table, 1).post("plan/", add=move_value(CITY))
    exported = "".join(export_as_json(table.players[1].user))
    assert '"plan": [{' in exported
    assert '"plan_stop": {}' in exported
    delete_account(table.players[1].user)
    assert steps_of(table) == ()


def test_the_sheet_counts_the_steps_and_warns_of_a_blocked_one(at):
    blue = at(arrange(frontier(), {"heartstone": None}), 1)
    overseas = move_value(Build("boat", "sunspire"), Build("village", "ochre"))
    page = blue.post("plan/", add=overseas, focus="show=plan")
    assert "2 purchases saved." in page
    [seen] = re.findall(r'name="plan_seen" value="(\d+)"', page.html)
    page = blue.post("plan/", remove=0, plan_seen=seen, focus="show=plan")
    assert "1 of 1 blocked. The plan will stop there" in page
    assert "saved" not in page


def test_the_story_tells_what_a_plan_bought_but_not_that_it_ended_the_turn(at):
    table = arrange(frontier(), {"heartstone": None}, {1: cards(wheat=1, wool=1)})
    at(table, 1).post("plan/", add=move_value(CITY, Build("boat", "cinder")))
    act(table, EndTurn())
    load_dice(table, 2)
    sweep_now()
    page = at(table, 1).get()
    assert "You built a city on Cinder. planned" in page
    assert fresh(table).state.seat == 0
    assert "ended the turn" not in page


def test_whoever_is_called_by_a_used_up_plan_can_fill_it_on_the_spot(at):
    table = arrange(frontier(), {"heartstone": None}, {1: cards(wheat=1, wool=1)})
    blue = at(table, 1)
    blue.post("plan/", add=move_value(CITY))
    load_dice(table, 2)
    act(table, EndTurn())
    sweep_now()
    page = blue.get()
    assert "Everything in it has been bought." in page
    assert "Plan your next turns" in page
    assert "while you wait" not in page
    page = blue.post("plan/", add=move_value(ARMY))
    assert "1 to buy" in page
    assert "Your plan stopped" not in page
    assert fresh(table).state.seat == 1


def test_ghosts_leave_the_warning_sign_in_view(at):
    table = frontier()
    page = at(table, 1).post("plan/", add=move_value(CITY, ARMY)).html
    assert re.search(r"<title>Cinder,[^<]*In danger", page)
    [left] = re.findall(r'class="halo" x="(-?\d+)"', page)
    sign = re.search(r'class="alarm" d="M(-\d+)-\d+l(\d+)', at(table, 1).get().html)
    assert int(sign[1]) + int(sign[2]) < int(left)

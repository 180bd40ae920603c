"""What comes with the page for it to open by itself. The browser tests open it."""

import json
import re
from html import unescape

from games.engine.actions import Build, Sail
from games.engine.state import Holding
from games.play.autopilot import plans
from games.table.choices import move_value
from tests.support.big import big_game
from tests.support.games import arrange, fresh, make_user
from tests.support.scenes import frontier


def looks_of(seen):
    return json.loads(unescape(re.search(r"data-sheets='([^']*)'", seen.html)[1]))


def test_a_huge_map_sends_no_islands_and_answers_when_asked(at):
    red = at(big_game(length=40), 0)
    assert not {"islands", "plans", "ids"} & set(looks_of(red.get()))
    island = next(iter(red.table.state.board.islands.values()))
    assert f'<h2 id="sheet-title">{island.name}</h2>' in red.get(island=island.id).html.replace(
        "Plan for ", ""
    )


def test_only_the_mover_is_sent_moves_and_only_a_planner_their_plan(at):
    table = frontier()
    plans.add(table.game.pk, table.players[1].user, [Build("boat", "sunspire")])
    mover, planner, watcher = (
        "".join(looks_of(at(table, who).get())["pieces"]) for who in (0, 1, make_user("watcher"))
    )
    assert ['name="move"' in each for each in (mover, planner, watcher)] == [True, False, False]
    assert ["Your plan" in each for each in (mover, planner, watcher)] == [False, True, False]


def test_each_ticked_army_sails(at):
    table = frontier()
    ticks = {"carry0:heartstone": [1, 1]}
    at(table, 0).post("move/", voyage=move_value(Sail("heartstone", "anvil")), **ticks)
    assert fresh(table).state.islands["anvil"].armies == (0, 0)


def test_a_great_host_is_counted_instead_of_ticked(at):
    host = Holding(0, base="village", boats=1, armies=(0,) * 1500 + (2,))
    table = arrange(frontier(), {"heartstone": host})
    red = at(table, 0)
    page = red.get(boat="heartstone", island="anvil").html
    typed = dict(re.findall(r'name="(carry[^"]+)" value="([^"]+)"', page))
    assert typed == {"carry0:heartstone": "1500", "carry2:heartstone": "1"}
    red.post("move/", voyage=move_value(Sail("heartstone", "anvil")), **typed)
    assert fresh(table).state.islands["anvil"].armies == host.armies

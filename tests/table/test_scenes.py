import json
import re
from html import unescape
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from games.drawing.board import draw_board
from games.drawing.captions import summary
from games.drawing.islands import island_art
from games.drawing.layout import layout_of
from games.drawing.marks import marks_of
from games.drawing.scenes import LONGEST_MS, ScriptStep, script, script_markup
from games.engine.actions import Attack, BeginCombat, Build, EndTurn, Sail
from games.engine.board_format import read_board
from games.engine.dice import ScriptedDice
from games.engine.position import changed_islands
from games.engine.records import replay
from games.engine.sailing import route
from games.engine.state import Holding
from games.engine.territory import territory_of
from games.engine.turn import apply
from games.narration import Narrator
from games.store.log import position_at, positions_before
from games.store.table_queries import LogEntry
from games.table.log import in_short, story_marks
from tests.support.games import NAMES, act, fresh, recorded_game, sample_record
from tests.support.positions import map_data, position
from tests.support.scenes import frontier, siege

ASSAULT = BeginCombat(), Attack("heartstone", "cinder", 1)
RECORDS = ("four-players-elimination", "conquest", "round-limit")


def script_in(seen):
    found = re.search(r"data-script='([^']*)'", seen.html)
    return found and json.loads(unescape(found[1]))


def steps_of(name):
    """Each with the position after it."""
    record = sample_record(name)
    before = record.start
    for seq, made in enumerate(replay(record), start=1):
        yield ScriptStep(seq, made.events, before), made.state
        before = made.state


@pytest.mark.parametrize(
    ("dice", "attacker", "defender", "onlooker"),
    [
        ((3, 5), "Your attack failed", "Your castle held", "blue’s castle held"),
        ((6, 1), "You took the castle", "Your castle fell", "red took the castle"),
    ],
)
def test_each_side_reads_a_battle_in_its_own_terms(at, dice, attacker, defender, onlooker):
    table = siege(*dice)
    readers = at(table, 0).move(*ASSAULT), at(table, 1).get(), at(table, None).get()
    for seen, words in zip(readers, (attacker, defender, onlooker), strict=True):
        (battle,) = [each for each in script_in(seen)["scenes"] if each["do"] == "battle"]
        assert battle["title"] == words
        assert [(side["die"], side["adds"]) for side in battle["sides"]] == [
            (dice[0], "+1 army"),
            (dice[1], "+3 castle"),
        ]
    battle_box = re.search(r'<g class="battle-box.*?</g>', readers[1].html)[0]
    assert re.findall(r"#art-die(\d)", battle_box) == [str(die) for die in dice]
    assert re.findall(r">([^<]+)</text>", battle_box) == ["+1", "+3"]
    assert ">lost<" not in readers[1].html


def test_a_page_plays_what_was_missed_and_an_open_one_only_what_is_new(at):
    table = frontier()
    blue, before = at(table, 1), table.game.seq
    act(table, Build("boat", "frosthold"), Build("army", "heartstone"))
    page = script_in(blue.get())
    assert not page["waits"]
    assert [(each["art"], each["say"]) for each in page["scenes"][-2:]] == [
        ("boat", "red built a boat and an army."),
        ("army0", "red built a boat and an army."),
    ]
    assert script_in(at(table, 0).get())["waits"]
    assert script_in(at(table, None).get())["waits"]

    blue.client.defaults["HTTP_HX_REQUEST"] = "true"
    (new,) = script_in(blue.get(revision=0, version=before + 1))["scenes"]
    assert new["art"] == "army0"
    assert script_in(blue.get(revision=0, version=before + 2)) is None


def test_ones_own_move_has_no_caption_and_an_undo_takes_its_scene_back(at):
    table = frontier()
    red = at(table, 0)
    reply = red.move(Sail("heartstone", "anvil", (1,)))
    (scene,) = script_in(reply)["scenes"]
    assert (scene["own"], scene["aboard"], "say" in scene) == (True, ["army1"], False)
    spot = layout_of(table.state.board).spots["heartstone"]
    assert island_art(spot, table.state.islands["heartstone"]) in reply.html
    assert script_in(red.post("undo/")) == {"anew": True, "scenes": []}
    assert script_in(red.move(EndTurn())) is None


@pytest.mark.parametrize("name", RECORDS)
def test_scenes_redraw_exactly_the_islands_that_changed(name):
    for step, after in steps_of(name):
        scenes = script([step], Narrator(after.board, NAMES))
        redrawn = sorted(island for scene in scenes for island in scene.changes)
        assert redrawn == sorted(changed_islands(step.before, after))


@pytest.mark.parametrize("name", RECORDS)
def test_a_whole_game_makes_a_short_script_that_keeps_its_ending(name):
    steps = [step for step, _ in steps_of(name)]
    shown = [each.shown for each in script(steps, Narrator(steps[0].before.board, NAMES, 0))]
    assert LONGEST_MS / 2 < sum(each["ms"] for each in shown) <= LONGEST_MS
    assert shown[-1]["do"] == "win"
    played = [each["seq"] for each in shown if each["do"] != "say"]
    assert played == sorted(played)


@pytest.mark.parametrize("length", [25, 60])
def test_a_catch_up_counts_every_battle_and_rival_and_leads_from_board_to_board(length):
    game = list(steps_of("four-players-elimination"))
    for first in range(4, len(game), length):
        steps, ends = zip(*game[first : first + length], strict=True)
        scenes = script(steps, Narrator(ends[0].board, NAMES, 0))
        events = [event for step in steps for event in step.events]
        for seat in range(4):
            did = [event["kind"] for event in events if event["seat"] == seat]
            shown = [each.shown for each in scenes if each.shown["seat"] == seat]
            battles = sum(each.get("battles", each["do"] == "battle") for each in shown)
            assert battles == did.count("attacked")
            assert shown or not {"rolled", "built", "sailed"} & set(did)
        opening = dict(ends[-1].islands)
        for scene in reversed(scenes):
            opening |= {island: scene.before.islands.get(island) for island in scene.changes}
        assert {island: held for island, held in opening.items() if held} == steps[0].before.islands
        assert sum(each.shown["ms"] for each in scenes) <= LONGEST_MS


def test_what_came_before_a_long_story_is_counted(at):
    table = act(siege(3, 5), *ASSAULT)
    for way in [("heartstone", "anvil"), ("anvil", "heartstone")] * 30:
        table = act(table, Sail(*way))
    page = at(table, 1).get()
    said = script_in(page)["scenes"][0]["say"]
    assert "red fought 1 battle" in said


def test_no_voyage_and_no_limit_wipes_a_battles_arrow():
    battles = [
        {"kind": "attacked", "seat": 0, "source": "a", "target": target, "won": True}
        for target in "bcdefgh"
    ]
    voyage = {"kind": "sailed", "seat": 0, "source": "a", "target": "b"}
    marks = story_marks([LogEntry(1, 1, 0, "player", [*battles, voyage], None)])
    assert [arrow.kind for arrow in marks.arrows] == ["won"] * 7


def test_islands_lost_in_battles_that_are_cut_are_still_told():
    ours = dict.fromkeys("bcd", Holding(1, base="village"))
    state = position(phase="combat", a=Holding(0, True, boats=3, armies=(0,) * 9), **ours)
    state, steps = state._replace(board=read_board(map_data("ab ac ad ag", ["ag"]))), []
    for target, dice in [*((each, [6, 1]) for each in "bc"), *[("d", [1, 6])] * 3]:
        after, events = apply(state, 0, Attack("a", target, 0), ScriptedDice(dice))
        steps.append(ScriptStep(len(steps) + 1, events, state))
        state = after
    scenes = script(steps, Narrator(state.board, NAMES, 1))
    assert [each.shown["do"] for each in scenes] == ["say", *["battle"] * 3]
    assert (scenes[0].shown["say"], scenes[0].changes) == (
        "red took B and C from you.",
        list("abc"),
    )
    assert sum(each.shown["ms"] for each in scenes) <= LONGEST_MS


def test_a_route_follows_lanes_and_exists_just_where_a_boat_may_sail():
    longest = 0
    for step, _ in list(steps_of("four-players-elimination"))[20::15]:
        state = step.before
        for source, targets in territory_of(state, state.seat).destinations.items():
            for target in set(state.board.islands) - {source}:
                way = route(state, state.seat, source, target)
                assert way[:1] + way[-1:] == ([source, target] if target in targets else [])
                assert all(to in state.board.neighbours[start] for start, to in pairwise(way))
                longest = max(longest, len(way))
    assert longest > 3


def test_earlier_positions_agree_with_the_log_on_both_sides_of_a_snapshot(db):
    game = recorded_game("conquest", upto=110).game
    for first in (1, 95, 100, 101, 102):
        found = positions_before(game, first, 110)
        assert all(found[seq] == position_at(game, seq - 1) for seq in (first, first + 1, 110))


def test_names_stay_text_and_a_battle_without_dice_is_told(db):
    table = frontier()
    before = table.state.with_holdings({"cinder": Holding(1, boats=1)})
    (battle,) = fresh(act(table, *ASSAULT)).game.actions.latest("seq").events
    events = [battle | {"dice": [], "against": "boats", "won": True}]
    narrator = Narrator(before.board, ["'><b>&\"", "blue"])
    markup = ElementTree.fromstring(
        script_markup(script([ScriptStep(1, events, before)], narrator))
    )
    (scene,) = json.loads(markup.get("data-script"))["scenes"]
    assert (scene["title"], scene["note"]) == ("'><b>&\" took Cinder", "Only boats were there.")
    board = ElementTree.fromstring(draw_board(before, marks=marks_of(events, narrator)))
    assert "taken" in board.itertext()


def test_a_lost_island_outranks_what_came_after_it_and_counts_as_a_battle():
    steps = [step for step, _ in steps_of("four-players-elimination")]
    won = [e for step in steps for e in step.events if e["kind"] == "attacked" and e["won"]]
    narrator = Narrator(steps[0].before.board, NAMES, 0)
    battles = [won[0] | {"seat": 1, "defender": seat, "against": "village"} for seat in (0, 2)]
    told = in_short([LogEntry(1, 1, 1, "player", [each], None) for each in battles], narrator)
    assert told[0].line.weight > told[1].line.weight
    assert summary(battles, narrator).endswith("from you. blue won 2 of 2 battles.")

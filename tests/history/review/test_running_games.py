"""No review gives advice on a running game, however its moves come back to the site."""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

import pytest

from games.engine.action_format import read_action
from games.engine.actions import Build, Resign
from games.engine.board_format import board_to_json
from games.engine.cards import RESOURCES
from games.engine.errors import BadRecord
from games.engine.records import final_state
from games.engine.state import Holding
from games.history import playing_on
from games.history.logs import GameLog, UploadLog
from games.history.records import record_of
from games.history.review.running_games import Turn, follows, repeats_running_game
from games.play import moves
from tests.support.games import (
    act,
    arrange,
    fresh,
    load_dice,
    make_user,
    past_setup,
    recorded_game,
    sample_record,
)
from tests.support.history import client_of
from tests.support.reviews import reviewed, sample_json, uploaded

pytestmark = pytest.mark.django_db

SAMPLE = "two-players-elimination"
RESIGNS = {"seat": 1, "do": "resign"}


def renamed(record, board):
    text = json.dumps({**record, "map": board_to_json(board), "id": "x", "players": ["A", "B"]})
    for number, island in enumerate(board.islands.values()):
        text = text.replace(f'"{island.id}"', f'"i{number}"').replace(island.name, f"Isle {number}")
    return json.loads(text)


def with_trades(actions):
    """Cards that go to and fro after the first roll, which leave the position as it was."""
    at = next(place for place, each in enumerate(actions) if each["do"] == "roll") + 1
    at += actions[at]["do"] == "pick_wild"
    trade = {"seat": 0, "do": "trade", "with": 1}
    one, other = {"wood": 1}, {"brick": 1}
    trades = [{**trade, "give": one, "get": other}, {**trade, "give": other, "get": one}]
    return [*actions[:at], *trades, *actions[at:]]


def with_a_swap(actions):
    """One more trade, after which no hand is ever the game's again."""
    at = next(place for place, each in enumerate(actions) if each["do"] == "end_turn")
    for give, get in permutations(RESOURCES, 2):
        trade = {"seat": 0, "do": "trade", "with": 1, "give": {give: 1}, "get": {get: 1}}
        changed = [*actions[:at], trade, *actions[at:]]
        with suppress(BadRecord):
            final_state(replace(sample_record(SAMPLE), actions=changed))
            return changed
    raise AssertionError("No trade leaves the later moves legal.")


def with_another_end(actions):
    """After nine rolls, six turns that never were."""
    tenth = [place for place, each in enumerate(actions) if each["do"] == "roll"][9]
    seats = [(actions[tenth]["seat"] + turn) % 2 for turn in range(6)]
    turn = [{"do": "roll", "dice": [1]}, {"do": "end_turn"}]
    return [*actions[:tenth], *({**each, "seat": seat} for seat in seats for each in turn)]


def with_other_dice(actions):
    """Each roll is changed, if the moves after it stay legal."""
    changed, record = list(actions), sample_record(SAMPLE)
    for at in [place for place, each in enumerate(actions) if each["do"] == "roll"]:
        for die in {1, 2, 3, 4, 5} - {*actions[at]["dice"]}:
            other = [*changed[:at], {**actions[at], "dice": [die]}, *changed[at + 1 :]]
            with suppress(BadRecord):
                final_state(replace(record, actions=other))
                changed = other
                break
    assert changed[:42] != actions[:42]  # the first 8 rolls
    return changed


def idle_rounds(count):
    turn = [{"do": "roll", "dice": [4]}, {"do": "end_turn"}]
    return [{**each, "seat": seat} for seat in (0, 1) for each in turn] * count


def after_idle_rounds(actions, count=3):
    return [*actions[:2], *idle_rounds(count), *actions[2:]]


def with_actions(actions):
    return {**sample_json(SAMPLE), "actions": actions}


def repeats(record, *users):
    return repeats_running_game(UploadLog(uploaded(record)), [make_user(u).pk for u in users])


def test_an_upload_that_repeats_a_running_game_is_known_however_it_is_dressed():
    table = recorded_game(SAMPLE, upto=60)
    record = record_of(table)
    actions = record["actions"]
    disguises = {
        "as it is": record,
        "renamed": renamed(record, table.state.board),
        "padded": {**record, "actions": with_trades(actions)},
        "with other hands": {**record, "actions": with_a_swap(actions[:12])},
        "played on otherwise": {**record, "actions": with_another_end(actions)},
        "played to an end": sample_json(SAMPLE),
        **{f"cut at {at}": {**record, "actions": actions[:at]} for at in (12, 20, 33, 49)},
        **{f"resigned at {at}": {**record, "actions": [*actions[:at], RESIGNS]} for at in (12, 50)},
    }
    assert [name for name, each in disguises.items() if not repeats(each)] == []
    assert not repeats(sample_json("conquest"), "red")

    act(table, Resign())
    assert [name for name, each in disguises.items() if repeats(each)] == []


@pytest.mark.parametrize("upto", [28, 60, 75])
def test_the_same_moves_with_other_dice_are_known(upto):
    table = recorded_game(SAMPLE, upto=upto)
    actions = record_of(table)["actions"]
    disguises = [with_other_dice(actions), after_idle_rounds(actions)]
    records = [with_actions(each + end) for each in disguises for end in ([], [RESIGNS])]
    records.append(renamed(records[0], table.state.board))
    assert all(map(repeats, records))
    act(table, Resign())
    assert not any(map(repeats, records))


@pytest.mark.parametrize(
    ("upto", "for_a_stranger", "for_a_player"),
    [(41, False, False), (45, False, True), (82, True, True)],
)
def test_a_whole_record_may_share_an_opening(upto, for_a_stranger, for_a_player):
    recorded_game(SAMPLE, upto=upto)
    record = with_actions(after_idle_rounds(sample_json(SAMPLE)["actions"]))
    assert (repeats(record, "ann"), repeats(record, "red")) == (for_a_stranger, for_a_player)


@pytest.mark.parametrize(
    ("shared", "played", "for_a_stranger", "for_a_player"),
    [
        (4, 4, False, False),
        (5, 6, False, True),
        (7, 8, True, True),
        (11, 20, False, False),
        (12, 20, True, True),
    ],
)
def test_an_opening_that_a_game_has_left_holds_nothing(
    shared, played, for_a_stranger, for_a_player
):
    mine = [Turn(round, "boat") for round in range(30)]
    theirs = [Turn(round, "boat" if round < shared else "army") for round in range(played)]
    assert [follows(mine, theirs, own) for own in (False, True)] == [for_a_stranger, for_a_player]


def test_a_build_that_was_undone_hides_nothing():
    actions = sample_json(SAMPLE)["actions"]
    table = act(recorded_game(SAMPLE, upto=20), Build("boat", "sunspire"))
    table = moves.undo(table.game.pk, make_user("red"), table.game.seq)
    table = act(table, *map(read_action, actions[20:22]))
    load_dice(table, *actions[22]["dice"])
    for action in actions[22:27]:
        table = act(table, read_action(action))
    assert repeats(with_actions(after_idle_rounds(actions[:27])))


def test_a_position_is_known_however_it_was_reached_and_whoever_sits_where():
    actions = sample_json(SAMPLE)["actions"]
    reached = final_state(replace(sample_record(SAMPLE), actions=actions[:82]))
    table = past_setup()
    swapped = {key: held._replace(seat=1 - held.seat) for key, held in reached.islands.items()}
    table = arrange(table, dict.fromkeys(table.state.islands) | swapped, {0: (9, 9, 9, 9, 9)})
    whole, cut = with_actions(actions), with_actions([*actions[:82], RESIGNS])
    assert [repeats(whole, "ann"), repeats(whole, "red"), repeats(cut, "ann")] == [
        False,
        True,
        True,
    ]
    arrange(table, hands=dict(enumerate(reversed(reached.hands))))
    assert repeats(whole, "ann")
    arrange(table, {"anvil": Holding(0, base="city")})
    assert [repeats(whole, "red"), repeats(cut, "red")] == [False, False]


def test_a_game_just_begun_holds_up_only_its_own_players_records():
    recorded_game(SAMPLE, upto=10)
    assert (repeats(sample_json(SAMPLE), "red"), repeats(sample_json(SAMPLE), "ann")) == (
        True,
        False,
    )


def test_a_held_upload_shows_nothing_and_is_reviewed_once_the_game_is_over():
    table = recorded_game(SAMPLE, upto=40)
    upload, red = uploaded(record_of(table), "red"), client_of("red")
    path = f"/records/{upload.pk}/review/"
    held = reviewed(red, path)
    assert (held.stage, held.turns) == ("held", [])
    assert "still being played" in red.get(path).text
    assert "Chance to win" not in red.get(f"/records/{upload.pk}/story/").text
    act(table, Resign())
    assert reviewed(red, path).stage == "done"


def test_a_game_played_on_is_held_while_it_repeats_a_running_one():
    source = act(recorded_game(SAMPLE, upto=40), Resign()).game
    copy = playing_on.play_on(make_user("ann"), source, 40, 0, "easy")
    copy = act(copy, Resign(), user=make_user("ann"))
    running, path = recorded_game(SAMPLE, upto=45), f"/games/{copy.game.pk}/review/"
    assert reviewed(client_of("ann"), path).stage == "held"
    act(running, Resign())
    assert reviewed(client_of("ann"), path).stage == "done"
    sides = client_of("ann").get(path).context["sides"]
    assert [(side.cost, side.costliest) for side in sides] == [(None, [])] * 2  # others played


def test_turns_that_a_game_took_over_are_blamed_on_nobody():
    source = recorded_game(SAMPLE).game
    copy = playing_on.play_on(make_user("ann"), source, source.seq - 1, 0, "easy")
    path = f"/games/{act(copy, Resign(), user=make_user('ann')).game.pk}/review/"
    stored = reviewed(client_of("ann"), path)
    for report in stored.turns:  # so that every swing is a matter of choices, whatever the weights
        report.update(cost=1.0, luck=[0.0, 0.0])
    stored.save()
    *_, points = client_of("ann").get(path).context["figures"][0]
    earlier = [point.text for point in points if point.step < source.seq]
    assert earlier
    assert not any("better move" in text for text in earlier)
    step = next(each["mistake"]["action"] for each in stored.turns if each["mistake"])
    assert client_of("ann").get(f"{path}{step}/").status_code == 404


def test_playing_on_from_a_game_keeps_nobody_from_reviewing_it():
    source = recorded_game(SAMPLE)
    running = playing_on.play_on(make_user("ann"), source.game, 50, 0, "easy")
    assert not fresh(running).game.is_over
    assert not repeats(sample_json(SAMPLE), "ann")
    assert not repeats_running_game(GameLog(source), [make_user("ann").pk])

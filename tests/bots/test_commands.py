import io
import json
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.action_format import read_action
from games.engine.records import MAX_RECORD_BYTES, final_state, read_record
from games.engine.turn import legal_actions
from games.maps import built_in_maps

TESTS = Path(__file__).parent.parent
RECORD = json.loads((TESTS / "records/two-players-elimination.json").read_text())


def output_of(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def simulate(*arguments):
    return json.loads(output_of("simulate", "--json", *arguments))


@pytest.fixture
def advise(monkeypatch):
    def run(*lines):
        raw = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(raw))))
        printed = output_of("advise", "--bot", "hard", "--seed", "1")
        return [json.loads(line) for line in printed.splitlines()]

    return run


def test_advise_gives_a_legal_action_without_dice_for_each_line(advise):
    records = [{**RECORD, "actions": RECORD["actions"][:count]} for count in (0, 2, 3, 40, 41)]
    answers = advise(*records)
    for record, answer in zip(records, answers, strict=True):
        state = final_state(read_record(record, built_in_maps()))
        assert answer["seat"] == state.seat
        assert read_action(answer) in legal_actions(state)
        assert "dice" not in answer
    assert advise(*records[::-1]) == answers[::-1]


def test_advise_answers_each_bad_line_with_one_error_and_carries_on(advise):
    illegal = {**RECORD, "actions": [{"seat": 0, "do": "end_turn"}]}
    bad = [RECORD, illegal, b"{", b"", b"\xff\xfe\x00", b"[" * (MAX_RECORD_BYTES + 10)]
    *errors, last = advise(*bad, {**RECORD, "actions": []})
    assert [bool(answer["error"]) for answer in errors] == [True] * len(bad)
    assert errors[0]["error"] == "The game is over."
    assert last["do"] == "place_castle"


def test_simulate_counts_every_game_and_repeats_itself_for_a_seed():
    arguments = (
        "--games",
        "6",
        "--bots",
        "easy,normal,easy",
        "--map",
        "three-crowns",
        "--seed",
        "0",
    )
    first, second = simulate(*arguments), simulate(*arguments)
    assert len(first["wins_by_seat"]) == 3
    assert sum(first["wins_by_seat"]) + first["unfinished"] == 6
    assert first.pop("actions_per_cpu_second") > 0 < second.pop("actions_per_cpu_second")
    assert first == second


def test_rotating_credits_a_win_to_the_bot_wherever_it_sat():
    result = simulate("--games", "4", "--bots", "random,normal", "--rotate", "--seed", "1")
    assert (result["wins_by_bot"], result["wins_by_seat"]) == ([0, 4], [2, 2])


def test_simulate_stops_a_game_at_its_last_round(monkeypatch):
    monkeypatch.setattr("games.bots.matches.LAST_ROUND", 2)
    result = simulate("--games", "2", "--bots", "random,random")
    assert (result["unfinished"], result["mean_rounds"]) == (2, 2)


def test_simulate_takes_a_map_file_and_reports_in_words():
    path = TESTS / "maps/files/clean.csv"
    assert "seat 1 (easy)" in output_of(
        "simulate", "--games=1", "--bots=normal,easy", f"--map={path}"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--games=0 --bots=easy,easy", "1 or more"),
        ("--games=1 --bots=easy,genius", "'genius' is no level"),
        ("--games=1 --bots=easy", "2 to 4 players"),
        ("--games=1 --bots=easy,easy --map=three-crowns", "3 or 4 players"),
        ("--games=1 --bots=easy,easy --map=atlantis", "built-in maps are .*known-world"),
        ("--games=1 --bots=easy,easy --house-rules={", "isn't JSON"),
        ('--games=1 --bots=easy,easy --house-rules={"bank_rate":99}', "bank"),
    ],
)
def test_simulate_says_what_is_wrong_with_its_arguments(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments.split())


def test_simulate_plays_under_house_rules_and_rolls_sets_their_pace():
    rules = {"round_limit": 5, "rolls": 3, "bank_rate": 4}
    flags = "--games=2", "--bots=mixed,random", f"--house-rules={json.dumps(rules)}"
    result = simulate(*flags)
    assert (result["house_rules"], result["rolls"]) == (rules, 3)
    assert result["mean_rounds"] <= 5
    assert simulate(*flags, "--rolls=2")["house_rules"] == rules | {"rolls": 2}

import contextlib
import json
import random

import pytest
from django.core.management import call_command

from games.engine.board_format import board_to_json, read_board
from games.engine.errors import BadRecord
from games.engine.records import MAX_RECORD_BYTES, entry_to_json, final_state, parse_record, replay
from games.maps import built_in_maps
from tests.support.games import RECORDS, sample_record
from tests.support.positions import map_data

EXPECTED = json.loads((RECORDS / "expected.json").read_text())
CHECKABLE = (RECORDS / "checkable-dice.json").read_text()
WORLD = board_to_json(built_in_maps()["known-world"])


def run_replay(capsys, *arguments):
    code = 0
    try:
        call_command("replay", *map(str, arguments))
    except SystemExit as stop:
        code = stop.code
    return code, capsys.readouterr().out


def play(data):
    raw = data if isinstance(data, bytes) else json.dumps(data).encode()
    return final_state(parse_record(raw, built_in_maps()))


def refusal(data):
    with pytest.raises(BadRecord) as caught:
        play(data)
    return caught.value


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(name, capsys):
    code, out = run_replay(capsys, "--json", RECORDS / name)
    result = json.loads(out)
    assert code == bool(result.pop("error", None)) == ("illegal" in name)
    assert result == EXPECTED[name]


def test_a_refused_file_does_not_stop_the_others(capsys, tmp_path):
    code, out = run_replay(capsys, "--json", tmp_path / "gone.json", RECORDS / "conquest.json")
    missing, conquest = map(json.loads, out.splitlines())
    assert (code, missing["action"], conquest["won_by"]) == (1, None, "conquest")


def test_without_json_the_game_is_told_in_words(capsys):
    files = [RECORDS / "checkable-dice.json", RECORDS / "illegal-sail-out-of-reach.json"]
    code, out = run_replay(capsys, *files)
    assert code == 1
    for words in ("Blue placed a castle on Duskgate.", "Round 16", "Red won", "dice check holds"):
        assert words in out
    assert "at action 13 (counting from 0): A boat can't reach Westlea" in out


def test_actions_are_written_as_they_were_read():
    record = sample_record("four-players-elimination")
    assert [entry_to_json(*step[:3]) for step in replay(record)] == record.actions


def test_a_whole_map_plays_like_its_id():
    assert json.loads((RECORDS.parents[1] / "games/maps/known-world.json").read_text()) == WORLD
    assert play({**json.loads(CHECKABLE), "map": WORLD})[1:] == play(CHECKABLE.encode())[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_is_read_in_any_form_of_unicode(encoding):
    raw = CHECKABLE.replace("Red", "Zoë").replace("\n", "\r\n").encode(encoding)
    assert parse_record(raw, built_in_maps()).players == ("Zoë", "Blue")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, '"format" is 2'),
        ({"format": True}, '"format" is True'),
        ({"rules_version": 4}, '"rules_version" is 4'),
        ({"rules_version": 2, "house_rules": {"rolls": 4}}, "from 1 to 3"),
        ({"rules_version": 2, "house_rules": {"rolls": True}}, "from 1 to 3"),
        ({"map": "mars"}, "not 'mars'"),
        ({"map": map_data("ab bc de", ["ac"])}, "to D and E"),
        ({"map": map_data("ab bc")}, "suits no number of players"),
        ({"players": ["Red"]}, "2 to 4 players"),
        ({"players": ["Red", "\x1b[2J"]}, "can't be shown"),
        ({"house_rules": {"round_limit": 4}}, "from 5 to 200"),
        ({"house_rules": {"costs": {"boat": {}}}}, "1 to 9 cards"),
        ({"house_rules": {"costs": {"boat": {"wood": 5, "ore": 5}}}}, "1 to 9 cards"),
        ({"house_rules": {"costs": {"tank": {"ore": 1}}}}, "not 'tank'"),
        ({"dice_hash": "0" * 64}, "isn't the SHA-256"),
        ({"dice_seed": "xyz"}, "64 hexadecimal digits"),
        ({"actions": [{}] * 50_001}, "at most 50,000 actions"),
    ],
)
def test_a_wrong_heading_is_the_files_fault(change, reason):
    error = refusal({**json.loads(CHECKABLE), **change})
    assert error.action is None
    assert reason in error.message


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b"", "empty"),
        (b"[]", "must be a JSON object"),
        (CHECKABLE[:500].encode(), "isn't valid JSON: line"),
        (b'{"form', "column 2: Unterminated string."),
        (b'{"a\tb": 1}', "column 4: Invalid control character."),
        (b"[" * 100_000, "nested"),
        (b"[" * 40 + b"]" * 40, "nested"),
        (b"9" * 5000, "number too long"),
        (b"\x81\x8d\xff", "Save it as UTF-8"),
        ('{"players": ["Zoë"]}'.encode("cp1252"), "Save it as UTF-8"),
        (b" " * (MAX_RECORD_BYTES + 1), "at most 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_record_at_all(raw, reason):
    assert reason in refusal(raw).message


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"dice": [2]}, "the secret gives a 1 here, not a 2"),
        ({"dice": [7]}, "from 1 to 6"),
        ({"dice": []}, "needs more dice"),
        ({"dice": [1, 1]}, "More dice"),
        ({"seat": 1}, "isn't your turn"),
        ({"seat": False}, "whole number"),
        ({"do": "fly"}, "not 'fly'"),
    ],
)
def test_a_wrong_action_is_named(change, reason):
    data = json.loads(CHECKABLE)
    data["actions"][2].update(change)
    error = refusal(data)
    assert error.action == 2
    assert reason in error.message


def test_damage_anywhere_is_refused_or_harmless_but_never_a_crash():
    junk = [
        None,
        True,
        -1,
        0,
        3,
        2**70,
        1.5,
        float("nan"),
        "",
        "ore",
        "\ud800",
        [],
        [[]],
        {},
        {"a": []},
    ]
    text = json.dumps({**json.loads(CHECKABLE), "map": WORLD, "house_rules": {"round_limit": 99}})
    rng, survived = random.Random(1), 0
    for _ in range(600):
        data = node = json.loads(text)
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.85):
                break
            node = node[key]
        node[key] = rng.choice(junk)
        with contextlib.suppress(BadRecord):
            read_board(board_to_json(play(data).board))
            survived += 1
    assert 0 < survived < 200

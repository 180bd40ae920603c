"""Coasts and bends in a map's file."""

import json

import pytest
from django.core.management import call_command

from games.engine.board_format import board_to_json, read_board
from games.engine.errors import Malformed
from games.engine.records import read_record
from games.history.records import record_of
from games.maps import built_in_maps
from games.maps.reading import read_map_file
from tests.support.games import past_setup
from tests.support.hand_drawn import BEND, drawn_board, drawn_data, scribbled


def uploaded(data):
    return read_map_file(json.dumps(data).encode())


def with_island(**fields):
    data = drawn_data()
    data["islands"][0] |= fields
    return data


def with_bends(*bends):
    return drawn_data() | {"bends": [{"lane": list(BEND)} | bend for bend in bends]}


def test_a_drawing_survives_an_upload_and_check_map(tmp_path, capsys):
    assert board_to_json(uploaded(drawn_data())) == drawn_data()
    (tmp_path / "map.json").write_text(json.dumps(drawn_data()))
    call_command("check_map", tmp_path / "map.json", "--json")
    assert json.loads(capsys.readouterr().out) == drawn_data()


def test_a_drawing_survives_a_game_and_its_file(db):
    record = record_of(past_setup(board=drawn_board()))
    assert board_to_json(read_record(record, {}).start.board) == drawn_data()


def test_a_map_with_nothing_drawn_is_written_as_it_always_was():
    plain = board_to_json(built_in_maps()["known-world"])
    assert "bends" not in plain
    assert "coast" not in plain["islands"][0]
    empty = {
        "islands": [island | {"coast": []} for island in plain["islands"]],
        "bends": [{"lane": list(BEND), "via": [], "wraps": False}],
    }
    assert board_to_json(read_board(plain | empty)) == plain


def test_a_bend_typed_by_hand_may_name_its_islands():
    board = uploaded(with_bends({"lane": ["CINDER", "Heartstone"], "Via": [[1, 2]]}))
    assert [(bend.lane, bend.via) for bend in board.bends] == [(BEND[::-1], ((1, 2),))]


@pytest.mark.parametrize("read", [read_board, uploaded])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_island(coast=[[0, 0], [1, 1]]), r"Frosthold\): the coast needs 3 to 80 .* has 2"),
        (with_island(coast=[[0, 0]] * 81), "has 81"),
        (with_island(coast="round"), "the coast must be a list"),
        (with_island(coast=[[0, 0], [1], [2, 2]]), "point 2 must be two numbers"),
        (with_island(coast=[[0, 0], [1, 1], [2, True]]), "point 3: y must be a number"),
        (with_island(coast=[[0, 0], [1, 1], [1001, 2]]), "coast of Frosthold reaches too far"),
        (with_island(x=-1), "Frosthold lies outside the map"),
        (with_bends({"via": [[1, 1]] * 5}), r"\(Heartstone to Cinder\) has 5 points"),
        (with_bends({"via": [[1, 1001]]}), "Heartstone to Cinder bends outside the map"),
        (with_bends({"wraps": "yes"}), "true or false"),
        (with_bends({"lane": ["anvil", "cinder"]}), "no lane joins"),
        (with_bends({"lane": ["anvil", "atlantis"]}), "no island of this map"),
        (with_bends({}, {"lane": list(BEND[::-1])}), "Bend 2 .* the same lane"),
    ],
)
def test_a_bad_drawing_is_refused_with_its_cause(read, data, cause):
    with pytest.raises(Malformed, match=cause):
        read(data)


def test_a_map_has_4000_coast_points_at_most():
    data = scribbled(80)
    read_board(data)
    data["islands"][0]["coast"].append([0, 0])
    with pytest.raises(Malformed, match="these have 4,001"):
        read_board(data)


def test_a_drawing_is_never_laid_out_anew():
    with pytest.raises(Malformed, match="x and y for every island"):
        uploaded(with_island(x=None, y=None))

"""Whatever name is accepted opens again, and turns no text around it."""

import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.editions import changes as editions
from games.engine.board_format import board_to_json, read_board
from games.engine.errors import Refusal
from games.engine.records import parse_record
from games.history import uploads
from games.maps import built_in_maps
from games.models import Edition, MapCopy
from games.store.boards import board_of
from games.store.refusals import clean_text
from tests.support.games import RECORDS, make_user

OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
AWKWARD = st.sampled_from("\0\t\n\r\x1f\x7f\x85 \xa0\u2028\u202e\u2066\ud800\ufffe\uffff<&a")
TEXTS = st.text(AWKWARD | st.characters(), max_size=12)
RECORD = json.loads((RECORDS / "stops-on-a-wild-roll.json").read_bytes())


def a_map(name="Map", island="Isle"):
    data = board_to_json(built_in_maps()["known-world"]) | {"name": name}
    data["islands"][0]["name"] = island
    return data


def assert_can_be_shown(name):
    assert ElementTree.fromstring(f"<a><![CDATA[{name}]]></a>".encode()).text.strip()
    assert not OVERRIDES.search(name)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS)
@example("a\uffffb")
def test_a_name_that_is_accepted_from_a_form_reads_back_the_same(text):
    if name := " ".join(clean_text(text, "A name", 80).split()):
        assert read_board(a_map(name)).name == name
        assert_can_be_shown(name)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS)
@example("\u202e")
def test_a_name_that_is_accepted_from_a_file_reads_back_the_same(text):
    try:
        board = read_board(a_map(text, text))
    except Refusal:
        assert not text.strip()
        return
    assert board_to_json(read_board(board_to_json(board))) == board_to_json(board)
    assert_can_be_shown(board.name)
    assert_can_be_shown(next(iter(board.islands.values())).name)


@pytest.mark.django_db
def test_an_upload_loses_its_overrides():
    raw = json.dumps(a_map(island="Is\u202ele")).encode()
    board = board_of(editions.upload(make_user("red"), raw, "map", "a\uffffb\u202ec").copy_id)
    assert (board.name, next(iter(board.islands.values())).name) == ("a bc", "Isle")


def test_an_id_stays_as_it_is_since_moves_name_it():
    data = a_map()
    old = data["islands"][0]["id"]
    board = read_board(json.loads(json.dumps(data).replace(f'"{old}"', '"a\\u202eb"')))
    assert "a\u202eb" in board.islands


@pytest.mark.django_db
def test_a_map_that_was_stored_before_the_rule_opens_and_can_be_removed(client):
    user, data = make_user("red"), a_map("a\uffffb", island="\u202e")
    copy = MapCopy.objects.create(digest="1" * 64, name=data["name"], data=data)
    key = Edition.objects.create(owner=user, copy=copy).pk
    client.force_login(user)
    for path in ("/editions/", f"/editions/{key}/", "/games/new/"):
        page = client.get(path).text
        assert "a b" in page
        assert not OVERRIDES.search(page)
    assert client.post(f"/editions/{key}/change/", {"do": "delete"}).status_code == 302
    assert not user.editions.exists()


def test_the_players_of_a_record_lose_their_overrides():
    raw = json.dumps(RECORD | {"players": ["A\u202enn", "\u2066"]}).encode()
    assert parse_record(raw, built_in_maps()).players == ("Ann", "?")


@pytest.mark.django_db
def test_a_record_that_was_stored_before_the_rule_is_shown_without_overrides(client):
    user = make_user("red")
    record = uploads.keep_record(user, json.dumps(RECORD).encode())
    user.records.update(players=["A\u202enn", "Ben"], map=a_map("M\u202eap", "\u2066"))
    client.force_login(user)
    for path in ("/records/", f"/records/{record.pk}/"):
        page = client.get(path).text
        assert "Ann" in page
        assert not OVERRIDES.search(page)

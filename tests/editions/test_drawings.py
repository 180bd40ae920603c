"""What the map editor asks of the server."""

import json
from itertools import pairwise

import pytest

from games.editions import changes
from games.engine.rules import new_games_rules
from games.maps import built_in_maps
from games.models import Edition
from tests.support.games import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada(client):
    client.force_login(user := make_user("ada"))
    return user


def chain(count=4, **changed):
    ids = "abcdefgh"[:count]
    islands = [
        {"id": key, "name": key.upper(), "x": 99 + 200 * n, "y": 99, "number": 1, "resource": "ore"}
        for n, key in enumerate(ids)
    ]
    lanes = [list(pair) for pair in pairwise(ids)]
    return {
        "name": "Mine",
        "width": 2000,
        "height": 400,
        "islands": islands,
        "lanes": lanes,
    } | changed


def send(client, path, drawing, **fields):
    text = drawing if isinstance(drawing, str) else json.dumps(drawing)
    return client.post(path, {"map": text, **fields})


def test_a_check_names_the_islands_that_are_cut_off(client, ada):
    found = send(client, "/editions/new/check/", chain(lanes=[["b", "c"], ["c", "d"]])).json()
    assert (found["cut_off"], "ready" in found) == (["a"], False)


def test_a_check_works_out_the_opposite_islands_and_who_cannot_start(client, ada):
    found = send(client, "/editions/new/check/", chain()).json()
    assert found["opposite"] == [["a", "d"]]
    assert [warning[0] for warning in found["warnings"]] == ["3", "4"]
    found = send(client, "/editions/new/check/", chain(8, diagonals=[])).json()
    assert [warning[0] for warning in found["warnings"]] == ["2"]


@pytest.mark.parametrize(
    ("drawing", "cause"),
    [
        ("", "empty"),
        ('{"islands": ', "JSON"),
        (chain(2), "3 to 200 islands"),
        (chain(name=" "), "name"),
        (chain(islands=[each | {"name": "Skye"} for each in chain()["islands"]]), "same name"),
        (chain(islands=[each | {"coast": [[0, 0]] * 81} for each in chain()["islands"]]), "81"),
        (chain(bends=[{"lane": ["a", "b"], "via": [[5, 900]]}]), "outside"),
        ("{" + " " * 2**20 + "}", "1 MB"),
    ],
    ids=range(8),
)
def test_a_bad_drawing_is_told_its_fault_and_saves_nothing(client, ada, drawing, cause):
    for path in ("/editions/new/check/", "/editions/new/"):
        assert cause in send(client, path, drawing).json()["error"]
    assert not Edition.objects.exists()


def test_a_save_keeps_the_house_rules_and_refuses_an_older_drawing(client, ada):
    rules = new_games_rules({"rolls": 2})
    edition = changes.create(ada, built_in_maps()["the-sound"], rules)
    path, base = f"/editions/{edition.pk}/draw/", edition.copy_id
    assert send(client, path, chain(), base=base).status_code == 302
    refused = send(client, path, chain(5), base=base).json()
    saved = Edition.objects.get()
    assert (refused["code"], refused["base"]) == ("newer_save", saved.copy_id)
    assert (len(saved.board.islands), saved.rules) == (4, rules)

    send(client, path, chain(5), as_new="1")
    assert sorted(len(each.board.islands) for each in Edition.objects.all()) == [4, 5]
    assert all(each.rules == rules for each in Edition.objects.all())


def test_a_map_drawn_in_inches_opens_in_units_fine_enough_to_draw_in(client, ada):
    islands = [each | {"x": each["x"] / 100, "y": 1} for each in chain()["islands"]]
    bends = [{"lane": ["a", "b"], "via": [[2, 2.5]]}]
    path = send(
        client, "/editions/new/", chain(width=20, height=4, islands=islands, bends=bends)
    ).url
    drawing = client.get(f"{path}draw/").context["editor"]["map"]
    assert drawing["width"] >= 1000
    assert drawing["bends"][0]["via"][0][1] / drawing["width"] == pytest.approx(2.5 / 20, abs=0.001)


def test_without_javascript_the_page_leads_to_uploading(client, ada):
    page = client.get("/editions/new/").text
    assert 'href="/editions/#upload"' in page.partition("<noscript>")[2].partition("</noscript>")[0]


def test_drafts_are_kept_apart_for_each_account_edition_and_starting_map(client, ada):
    edition = changes.create(ada, built_in_maps()["the-sound"])
    paths = ["/editions/new/", "/editions/new/?map=the-sound", f"/editions/{edition.pk}/draw/"]
    keys = {client.get(path).context["editor"]["draftKey"] for path in paths}
    client.force_login(make_user("bob"))
    assert len({*keys, client.get(paths[0]).context["editor"]["draftKey"]}) == 4


def test_a_drawing_starts_only_from_a_map_that_its_author_may_use(client, ada):
    own, other = (changes.create(u, built_in_maps()["the-sound"]) for u in (ada, make_user("bob")))
    assert client.get(f"/editions/new/start/?map={own.pk}").json()["map"]["islands"]
    for query in (f"map={other.pk}", "players=5&size=small", "players=2&size=huge"):
        assert client.get(f"/editions/new/start/?{query}").json().keys() == {"error", "code"}


@pytest.mark.parametrize("key", built_in_maps())
def test_each_built_in_map_opens_and_saves_with_the_same_play(client, ada, key):
    drawing = client.get(f"/editions/new/?map={key}").context["editor"]["map"]
    send(client, "/editions/new/", drawing)
    saved, board = Edition.objects.get().board, built_in_maps()[key]
    assert (saved.lanes, saved.diagonals) == (board.lanes, board.diagonals)


def test_only_the_editor_may_show_a_photo_from_the_device(client, ada):
    assert "blob:" in client.get("/editions/new/")["Content-Security-Policy"]
    assert "blob:" not in client.get("/games/")["Content-Security-Policy"]

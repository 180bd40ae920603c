import csv
import io

import pytest

from accounts.models import User
from clubs.models import Tournament
from tests.support.api import Caller
from tests.support.clubs import browser_of, club_of
from tests.support.tournaments import people, play_out, started_tournament

pytestmark = pytest.mark.django_db

SPRING = {"name": "Spring", "seats": 2}


def test_a_program_runs_a_tournament_from_start_to_end():
    olga, players = Caller("olga"), [Caller(name) for name in ("ann", "bob", "cleo")]
    made = olga.post("tournaments", SPRING | {"map": "the-narrows", "house_rules": {"rolls": 3}})
    assert (made.status_code, made.json()["status"], made.json()["standings"]) == (201, "open", [])
    path = f"tournaments/{made.json()['id']}"
    assert olga.post(f"{path}/start").json()["code"] == "too_few"
    for player in (*players, players[0]):
        assert player.post(f"{path}/join").status_code == 200
    assert players[0].post(f"{path}/start").status_code == 403

    started = olga.post(f"{path}/start").json()
    assert (started["status"], len(started["games"])) == ("running", 3)
    assert olga.post(f"{path}/start").json()["games"] == started["games"]
    assert Caller("late").post(f"{path}/join").status_code == 409
    for game_id in started["games"]:
        game = olga.get(f"games/{game_id}").json()
        assert (game["map"], game["house_rules"]) == ("the-narrows", {"rolls": 3})

    play_out(Tournament.objects.get())
    ended = players[1].get(path).json()
    assert ended["status"] == "finished"
    rows = [(row["name"], row["points"], row["place"]) for row in ended["standings"]]
    assert rows == [("ann", 2, 1), ("bob", 1, 2), ("cleo", 0, 3)]


def test_a_tournament_seats_no_companions():
    olga, ann, mia = Caller("olga"), Caller("ann"), {"companions": ["Mia"]}
    ann.post("games", {"seats": 2} | mia)
    made = olga.post("tournaments", SPRING | {"allows_companions": True} | mia)
    path = f"tournaments/{made.json()['id']}"
    for player in (olga, ann):
        player.post(f"{path}/join", mia)
    game_id = olga.post(f"{path}/start").json()["games"][0]
    game = ann.get(f"games/{game_id}").json()
    assert (sorted(game["seats"]), game["allows_companions"]) == (["ann", "olga"], False)


def test_whoever_withdraws_is_last():
    path = f"tournaments/{started_tournament(people(3)).pk}/withdraw"
    last = Caller("p00").post(path).json()["standings"][-1]
    assert (last["name"], last["left_because"]) == ("p00", "withdrew")


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " "},
        {"name": "x" * 1000},
        {"seats": 5},
        {"pool_size": 1},
        {"pool_size": 10**30},
        {"bots": ["easy"]},
        {"map": "three-capes"},
        {"turn_hours": 0},
        {"starts_at": "2001-01-01T00:00:00Z"},
        {"starts_at": "9999-12-31T23:59:59-12:00"},
    ],
    ids=lambda wrong: str(wrong)[:30],
)
def test_wrong_terms_are_refused_in_words(wrong):
    reply = Caller("olga").post("tournaments", SPRING | wrong)
    assert (reply.status_code, reply.json()["error"][-1]) == (422, ".")


def test_a_private_clubs_tournament_looks_like_none_to_an_outsider():
    club, *_ = club_of("olga", "ann")
    outsider, body = Caller("gold"), SPRING | {"club": club.pk}
    assert Caller("ann").post("tournaments", body).status_code == 403
    refusals = [outsider.post("tournaments", body | {"club": each}) for each in (club.pk, "\0")]
    assert [(each.status_code, each.json()["code"]) for each in refusals] == 2 * [
        (404, "no_such_club")
    ]
    hidden = Caller("olga").post("tournaments", body).json()["id"]
    assert Caller("ann").get(f"tournaments/{hidden}").json()["club"] == club.pk
    for method, end in (("GET", ""), ("POST", "/join"), ("POST", "/start"), ("POST", "/withdraw")):
        one, other = (outsider.send(method, f"tournaments/{each}{end}") for each in (hidden, "x"))
        assert (one.status_code, one.json()) == (404, other.json())


def test_the_results_download_as_csv_with_names_as_text():
    tournament = play_out(started_tournament(people(3)))
    User.objects.filter(username="p00").update(username="=1+1")
    reply = browser_of(None).get(f"/tournaments/{tournament.pk}/results.csv")
    rows = list(csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig"))))
    assert [row["stage"] for row in rows] == ["Overall"] * 3 + ["Pool 1"] * 3
    assert [rows[0][key] for key in ("name", "place", "points")] == ["'=1+1", "1", "2"]
    assert [result[-2:] for result in rows[0]["game_results"].split()] == [":1", ":1"]

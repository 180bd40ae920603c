"""What outsiders and staff can see of a club, on every route; and that names stay text."""

import json
from string import Formatter

import pytest
from django.urls import get_resolver

from clubs import members, tables
from clubs.models import Club
from games.editions import changes as editions
from games.models import Report, StaffAction
from games.players import tokens
from tests.support.clubs import browser_of, club_of, played_in, table_in
from tests.support.editions import CSV
from tests.support.mail import member
from tests.support.routes import routes

pytestmark = pytest.mark.django_db

ROUTES = sorted(set(routes(get_resolver().url_patterns)))


def paths(**values):
    """Every route that these values can fill."""
    for route in ROUTES:
        if {name for _, name, _, _ in Formatter().parse(route) if name} <= set(values):
            yield "/" + route.format(**values)


def test_no_route_shows_an_outsider_a_private_club_or_its_games():
    club, ada, bob, gone = club_of("ada", "bob", "gone", name="Hush-hush")
    tables = [
        played_in(club, ada, bob, title="Hush-hush"),
        table_in(club, ada, bob, title="Hush-hush"),
        table_in(club, ada, seats=2, title="Hush-hush"),
    ]
    ids = [table.game.pk for table in tables]
    members.leave(club.pk, gone)
    everywhere = {each for pk in ids for each in paths(club_id=club.pk, game_id=pk, username="ada")}
    for user in (None, gone):
        headers = {"Authorization": f"Bearer {tokens.make_token(user, 't')}"} if user else {}
        browser = browser_of(user)
        for path in sorted(everywhere):
            body = browser.get(path, headers=headers).getvalue().decode(errors="replace")
            assert "Hush-hush" not in body, path
            assert not [pk for pk in (club.pk, *ids) if pk in body and pk not in path], path


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_private_club_answers_an_outsider_as_a_missing_one_does(signed_in):
    club, ada = club_of("ada")
    browser = browser_of(member("stranger") if signed_in else None)
    fields = {"do": "remove", "target": ada.pk, "key": "wrong", "reason": "Why"}
    for path in (each for each in paths(club_id=club.pk) if club.pk in each):
        for send in (browser.get, browser.post):
            hidden, missing = send(path, fields), send(path.replace(club.pk, "missing"), fields)
            assert hidden.status_code == missing.status_code != 200, path


def test_the_link_shows_no_members_and_a_listed_club_shows_no_games():
    club, ada, bob = club_of("Adalind", "Bobbin")
    game = played_in(club, ada, bob).game
    visitor = browser_of(None)
    invitation = visitor.get(f"/clubs/{club.pk}/?key={club.invite_key}").text
    assert ("2 members" in invitation, "Adalind" in invitation) == (True, False)
    Club.objects.update(is_listed=True)
    pages = [visitor.get(path).text for path in paths(club_id=club.pk) if "/clubs/" in path]
    assert sum("Adalind" in page for page in pages) == 2  # members and results
    assert not any(game.pk in page or club.invite_key in page for page in pages)


def test_a_plain_member_cannot_reach_the_organisers_pages():
    club, _, bob = club_of("ada", "bob")
    for page in ("settings", "channel"):
        fields = {"do": "close", "name": "Mine", "access": "listed"}
        reply = browser_of(bob).post(f"/clubs/{club.pk}/{page}/", fields, follow=True)
        assert "for the club’s organisers" in reply.text
    assert Club.objects.filter(name=club.name, closed_at=None).exists()


def test_names_stay_text_on_every_page():
    markup = '"><img src=x>'
    club, ada, bob = club_of("ada", "bob", name=markup, listed=True)
    Club.objects.update(about=markup)
    tables.share_edition(club.pk, ada, editions.upload(ada, CSV, "x", markup).pk)
    game = played_in(club, ada, bob, title=markup).game
    shown = 0
    for user in (ada, member("warden", is_staff=True)):
        browser = browser_of(user)
        for path in [f"/games/{game.pk}/", *(p for p in paths(club_id=club.pk) if "/clubs/" in p)]:
            page = browser.get(path).text
            assert "<img src=x" not in page, path
            shown += "&lt;img src=x" in page
    assert shown > 15


def test_a_report_reaches_staff_who_can_act_and_each_deed_is_logged():
    club, ada, bob = club_of("ada", "bob", name="Rude name", listed=True)
    waiting = table_in(club, ada, seats=2)
    tables.share_edition(club.pk, ada, editions.upload(ada, CSV, "Strait").pk)
    reader, warden = browser_of(member("reader")), browser_of(member("warden", is_staff=True))
    for _ in range(2):
        reader.post(f"/clubs/{club.pk}/report/", {"reason": "Its name"})
    path = f"/staff/clubs/{club.pk}/"
    assert Report.objects.get().reason in warden.get("/staff/reports/").text
    assert "Reported" in warden.get("/staff/clubs/?q=rude").text
    assert browser_of(ada).post(path, {"do": "close"}).status_code == 403

    warden.post(path, {"do": "remove_words", "reason": "Rude"})
    assert "Rude name" not in browser_of(ada).get(f"/games/{waiting.game.pk}/").text
    warden.post(path, {"do": "unlist"})
    relist = {"name": "Nice", "access": "listed"}
    assert "off the list" in browser_of(ada).post(f"/clubs/{club.pk}/settings/", relist).text
    warden.post(path, {"do": "allow_listing"})
    warden.post(path, {"do": "remove_map", "target": club.editions.get().pk})
    warden.post(path, {"do": "remove_member", "target": ada.pk})
    assert (club.memberships.get(is_organiser=True).user, club.editions.count()) == (bob, 0)
    for _ in range(2):
        warden.post(path, {"do": "close"})
    assert Club.objects.get().closed_at
    assert StaffAction.objects.count() == 6
    assert "Closed a club" in warden.get("/staff/log/").text


def test_the_export_names_shared_editions_under_the_released_key():
    club, ada = club_of("ada")
    tables.share_edition(club.pk, ada, editions.upload(ada, CSV, "Strait").pk)
    account = browser_of(ada).post("/accounts/export/").getvalue()
    assert json.loads(account)["account"]["maps_shared_with_clubs"] == [
        {"club": club.pk, "upload__copy__name": "Strait"}
    ]

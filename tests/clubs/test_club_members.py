"""Making, joining, running and leaving a club, through its pages."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.models import AddressClaim, User
from clubs import cleanup, club_changes, members
from clubs.models import Club, Removal
from games.engine.errors import Refusal
from games.players import blocking, erasure
from games.staff import actions
from games.staff.pruning import prune
from tests.support.clubs import browser_of, club_of
from tests.support.mail import delivered, member, path_in

pytestmark = pytest.mark.django_db


def roles(club):
    return dict(club.memberships.values_list("user__username", "is_organiser"))


def deed(club, user, do, target=None):
    fields = {"do": do, "target": target.pk if target else ""}
    return browser_of(user).post(f"/clubs/{club.pk}/members/", fields, follow=True).text


def join(club, browser, **fields):
    return browser.post(f"/clubs/{club.pk}/join/", {"key": club.invite_key, **fields}, follow=True)


@pytest.fixture
def mail_to(time_machine):
    def subjects(user):
        time_machine.shift(timedelta(minutes=10))
        return [each.subject for each in delivered(user.email)]

    time_machine.move_to("2027-03-01 12:00Z")
    return subjects


def test_a_newcomer_follows_the_link_fills_one_form_and_is_in(settings, mail_to):
    settings.SIGN_UP = "invitation"
    form = {"name": " Tuesday \n Tides ", "access": "private"}
    page = browser_of(member("ada")).post("/clubs/new/", form, follow=True)
    club, phone = Club.objects.get(name="Tuesday Tides"), Client()
    assert "Your name" in phone.get(page.context["link"]).text
    assert "Open games</h2>" in join(club, phone, username="Ines", email="ines@example.org").text
    assert roles(club) == {"ada": True, "Ines": False}

    phone.post(path_in(delivered("ines@example.org")[0]))
    assert mail_to(get_user(phone)) == ["You are in Tuesday Tides"]


def test_a_refused_newcomer_leaves_no_account_behind(monkeypatch):
    club, _ = club_of("ada")
    assert "already plays" in join(club, Client(), username="ada", email="a@example.org").text
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    page = join(club, Client(), username="Ines", email="ines@example.org").text
    assert ("so it is full" in page, 'value="Ines"' in page) == (True, True)
    assert User.objects.count() == 1


def test_a_listed_club_is_no_way_round_sign_up_by_invitation(settings):
    settings.SIGN_UP = "invitation"
    club, _ = club_of("ada", listed=True)
    page = join(club, Client(), key="", username="Ines", email="ines@example.org")
    assert (page.request["PATH_INFO"], User.objects.count()) == ("/accounts/login/", 1)


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_guest_who_has_an_account_brings_it_in_unless_it_was_removed(was_removed):
    club, ada, bob = club_of("ada", "bob")
    members.remove(club.pk, ada, bob.pk) if was_removed else members.leave(club.pk, bob)
    phone = join(club, Client(), username="Bobby", email=bob.email).client
    mail = next(each for each in delivered(bob.email) if "/accounts/seat/" in each.body)
    phone.post(path_in(mail))
    assert get_user(phone) == bob
    assert set(roles(club)) == ({"ada"} if was_removed else {"ada", "bob"})


def test_a_guest_who_never_confirms_drops_out(time_machine):
    club, _ = club_of("ada")
    join(club, Client(), username="Ines", email="ines@example.org")
    cleanup.drop_unconfirmed()
    assert "Ines" in roles(club)
    time_machine.move_to(AddressClaim.objects.get().made_at + timedelta(days=31))
    prune()
    cleanup.drop_unconfirmed()
    assert roles(club) == {"ada": True}


def test_a_removed_member_is_told_and_stays_out_until_let_back(mail_to):
    club, ada, bob = club_of("ada", "bob")
    deed(club, ada, "remove", bob)
    assert mail_to(bob) == ["You were removed from Tuesday Tides"]
    assert "You were removed from Tuesday Tides" in browser_of(bob).get("/clubs/").text
    assert "join this club" in join(club, browser_of(bob)).text
    assert roles(club) == {"ada": True}
    deed(club, ada, "let_back", bob)
    join(club, browser_of(bob))
    assert "bob" in roles(club)


def test_an_old_link_or_an_organisers_block_keeps_people_out():
    club, ada = club_of("ada")
    bob, cleo = member("bob"), member("cleo")
    blocking.block(ada, bob)
    join(club, browser_of(bob))
    browser_of(ada).post(f"/clubs/{club.pk}/settings/", {"do": "renew_link"})
    assert join(club, browser_of(cleo)).status_code == 404
    assert roles(club) == {"ada": True}


def test_only_organisers_run_the_club_and_it_never_lacks_one(mail_to):
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    for do in ("remove", "promote", "hand_on", "let_back"):
        assert "Only the club" in deed(club, bob, do, cleo)
    assert "only organiser" in deed(club, ada, "step_down")
    deed(club, ada, "hand_on", ada)
    deed(club, ada, "hand_on", cleo)
    assert roles(club) == {"ada": False, "bob": False, "cleo": True}
    assert mail_to(cleo) == ["You now organise Tuesday Tides"]
    deed(club, cleo, "promote", bob)
    assert "be removed" in deed(club, bob, "remove", cleo)
    deed(club, cleo, "step_down")
    assert roles(club) == {"ada": False, "bob": True, "cleo": False}


@pytest.mark.parametrize("how", ["leaves", "is erased", "is suspended"])
def test_the_longest_member_takes_over_from_the_last_organiser(how, mail_to):
    club, ada = club_of("ada")
    join(club, Client(), username="Guesty", email="guest@example.org")
    bob, cleo = member("bob"), member("cleo")
    for user in (bob, cleo):
        join(club, browser_of(user))
    assert "bob becomes its organiser" in browser_of(ada).get(f"/clubs/{club.pk}/members/").text
    if how == "leaves":
        browser_of(ada).post(f"/clubs/{club.pk}/leave/")
    elif how == "is erased":
        erasure.delete_account(ada)
    else:
        actions.suspend(member("warden", is_staff=True), ada, "")
    kept = {"ada": True} if how == "is suspended" else {}
    assert roles(club) == {**kept, "Guesty": False, "bob": True, "cleo": False}
    assert mail_to(bob) == ["You now organise Tuesday Tides"]


def test_export_and_erasure_cover_clubs():
    club, ada, bob = club_of("ada", "bob")
    members.remove(club.pk, ada, bob.pk)
    own = club_changes.create(bob, "Mine", "Call Bob on 555 0100", is_listed=True)
    account = json.loads(browser_of(bob).post("/accounts/export/").getvalue())["account"]
    assert [each["club__name"] for each in account["clubs"]] == ["Mine"]
    assert [each["club"] for each in account["removed_from_clubs"]] == [club.pk]
    erasure.delete_account(bob)
    own.refresh_from_db()
    assert (own.about, own.is_listed, bool(own.closed_at)) == ("", False, True)
    assert (bob.memberships.count(), Removal.objects.count()) == (0, 0)


def test_members_are_told_when_the_club_is_listed_or_closed(mail_to):
    club, ada, bob = club_of("ada", "bob")
    path = f"/clubs/{club.pk}/settings/"
    browser_of(ada).post(path, {"name": "Tides", "access": "listed"})
    assert mail_to(bob) == ["Tides is now open to all"]
    browser_of(ada).post(path, {"do": "close"})
    assert mail_to(bob) == ["Tides is closed"]
    assert "was closed on" in browser_of(bob).get(f"/clubs/{club.pk}/").text
    assert join(club, browser_of(member("cleo"))).status_code == 404


def test_limits_and_bad_names_are_refused_in_words(monkeypatch):
    ada = member("ada")
    for name, about, words in [("\u202e", "", "Give the club a name"), ("A", "x" * 501, "500")]:
        form = {"name": name, "about": about, "access": "private"}
        assert words in str(browser_of(ada).post("/clubs/new/", form).context["form"].errors)
    assert not Club.objects.exists()
    for number in range(5):
        club_changes.create(ada, f"Club {number}")
    with pytest.raises(Refusal, match="a lot of clubs today"):
        club_changes.create(ada, "One more")
    monkeypatch.setattr(club_changes, "MAX_CLUBS_A_USER", 5)
    other, _ = club_of("bob")
    assert "You are in 5 clubs" in join(other, browser_of(ada)).text


def test_the_help_lists_clubs_and_tournaments_before_the_limits():
    page = Client().get("/help/").text
    topics = ("clubs", "tournaments", "limits")
    clubs, tournaments, limits = (page.index(f'href="/help/{each}/"') for each in topics)
    assert clubs < tournaments < limits

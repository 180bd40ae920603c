"""A club's pages name its players, and stay small and quick however many it has."""

import pytest
from django.urls import reverse

from accounts.models import User
from clubs import tables
from clubs.models import Membership
from games.models.setup import Setup
from tests.lobby.test_game_lists import headings_on
from tests.support.clubs import browser_of, club_of, played_in, table_in

pytestmark = pytest.mark.django_db


def test_its_games_name_their_players_and_those_invited():
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    tables.open_table(club.pk, ada, Setup(), [bob, cleo])
    table_in(club, bob, cleo)
    waiting, running = headings_on(browser_of(ada).get(club.get_absolute_url()))
    assert waiting == "bob (invited), cleo (invited)"
    assert sorted(running.split(", ")) == ["bob", "cleo"]


def test_results_are_paged_with_the_reader_on_each_page(monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr("clubs.views._RESULTS_A_PAGE", 1)
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    played_in(club, ada, bob, cleo)
    browser, path = browser_of(cleo), reverse("club_results", args=[club.pk])
    for number, shown in ((1, [ada, cleo]), (2, [bob, cleo]), (3, [cleo])):
        with django_assert_max_num_queries(8):
            rows = browser.get(path, {"page": number}).context["rows"]
        assert [user for _, user in rows] == shown


def test_every_member_can_be_picked_in_few_queries(django_assert_max_num_queries):
    club, ada = club_of("ada")
    users = User.objects.bulk_create(User(username=f"<i>{number}") for number in range(40))
    Membership.objects.bulk_create(Membership(club=club, user=user) for user in users)
    browser = browser_of(ada)
    with django_assert_max_num_queries(7):
        page = browser.get(reverse("new_club_table", args=[club.pk])).text
    assert (page.count('name="players"'), "<i>" in page) == (41, False)
    assert f'name="players" value="{ada.pk}" checked' in page

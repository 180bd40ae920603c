"""What passes on when an organiser goes, and what a suspension leaves in place."""

from datetime import timedelta

import pytest

from clubs import members, tables
from clubs.access import is_organiser
from clubs.cleanup import tidy
from clubs.tournaments import tournament_changes
from games.editions import changes as editions
from games.engine.errors import Refusal
from games.lobby import hosting, seating
from games.models import Game, Status
from games.models.setup import Setup
from games.staff import actions
from tests.support.clubs import browser_of, club_of
from tests.support.editions import CSV
from tests.support.mail import member
from tests.support.tournaments import open_tournament, run_job

pytestmark = pytest.mark.django_db


@pytest.fixture
def warden():
    return member("warden", is_staff=True)


@pytest.mark.parametrize("how", ["hands on", "steps down", "leaves", "is suspended"])
def test_what_an_organiser_set_up_passes_to_the_next(how, warden):
    club, olga, ada, bob = club_of("olga", "ada", "bob")
    tournament = open_tournament([], club=club)
    game = tables.open_table(club.pk, olga, Setup(), [bob])
    if how == "hands on":
        members.promote(club.pk, olga, ada.pk, step_down=True)
    elif how == "steps down":
        members.promote(club.pk, olga, ada.pk)
        members.step_down(club.pk, olga)
    elif how == "leaves":
        members.leave(club.pk, olga)
    else:
        actions.suspend(warden, olga, "")
    browser_of(olga).post(tournament.get_absolute_url(), {"do": "cancel"})
    browser_of(olga).post(f"/games/{game.pk}/cancel/")
    assert (run_job(tournament).status, run_job(tournament).organiser) == ("open", ada)
    assert Game.objects.get().status == Status.OPEN
    assert seating.cancel(game.pk, ada).game.is_over


def test_whoever_made_a_clubs_tournament_runs_it_only_as_an_organiser():
    club, olga, _ = club_of("olga", "ada")
    tournament = open_tournament([], club=club)
    club.memberships.update(is_organiser=False)
    with pytest.raises(Refusal, match="organiser"):
        tournament_changes.cancel(tournament.pk, olga)


def test_a_suspension_can_be_taken_back(warden):
    club, olga = club_of("olga")
    tournament = open_tournament([olga], club=club)
    tables.share_edition(club.pk, olga, editions.upload(olga, CSV, "Strait").pk)
    actions.suspend(warden, olga, "")
    tidy()
    actions.reinstate(warden, olga, "")
    club.refresh_from_db()
    assert (club.closed_at, club.about, club.editions.count()) == (None, "We play at lunch.", 1)
    assert is_organiser(club, olga)
    assert (run_job(tournament).status, tournament.entries.count()) == ("open", 1)


def test_a_suspended_member_is_not_seated_promoted_or_counted_on(warden):
    club, ada, bob, cleo = club_of("ada", "bob", "cleo")
    members.promote(club.pk, ada, bob.pk)
    for user in (bob, cleo):
        actions.suspend(warden, user, "")
    assert club.memberships.count() == 3
    for deed in (
        lambda: members.step_down(club.pk, ada),
        lambda: members.promote(club.pk, ada, cleo.pk, step_down=True),
        lambda: tables.open_table(club.pk, ada, Setup(), [cleo]),
    ):
        with pytest.raises(Refusal):
            deed()


def test_a_club_whose_organisers_are_suspended_gets_one_when_someone_can_be(warden):
    club, ada, bob = club_of("ada", "bob")
    for user in (bob, ada):
        actions.suspend(warden, user, "")
    actions.reinstate(warden, bob, "")
    tidy()
    assert is_organiser(club, bob)


def test_the_next_organiser_can_change_a_table_that_she_does_not_sit_at():
    club, olga, ada, bob = club_of("olga", "ada", "bob")
    game = tables.open_table(club.pk, olga, Setup(seats=3), [bob])
    seating.join(game.pk, bob)
    members.promote(club.pk, olga, ada.pk, step_down=True)
    path, form = f"/games/{game.pk}/", {"seats": 3, "turn_minutes": 60, "access": "invitation"}
    assert f"{path}settings/" in browser_of(ada).get(path).text
    for user, is_proposed in ((olga, False), (ada, True)):
        browser_of(user).post(f"{path}settings/", form)
        assert bool(Game.objects.get().proposed_settings) == is_proposed
    assert "You suggest" in browser_of(ada).get(path).text
    hosting.answer(game.pk, bob, Game.objects.get().proposed_settings["id"], agree=True)
    assert Game.objects.get().turn_time == timedelta(hours=1)
    with pytest.raises(Refusal):
        hosting.add_bot(game.pk, ada, "easy")
    assert hosting.unseat(game.pk, ada, game.players.get().pk).user == bob

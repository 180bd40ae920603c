"""Two things that happen at once in a club, and a tournament that keeps failing."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from unittest import mock

import pytest
from django.db import connection

from accounts.models import User
from clubs import account_events, cleanup, club_changes, members, notices
from clubs.models import Club, Fixture, Tournament
from clubs.tournaments import draw, stages, tournament_changes
from games.lobby import arranged, seating
from games.models import Delivery, GeneralNotice, Player, Target
from games.staff import actions
from tests.support.clubs import club_of, table_in
from tests.support.games import make_user, sweep_now
from tests.support.mail import member
from tests.support.tournaments import open_tournament, people, play_out, run_job, started_tournament

pytestmark = pytest.mark.django_db


def race(held_at, first, second):
    """`first` stops before it calls `held_at`, until `second` waits for one of its locks."""
    arrived, go_on, real = Event(), Event(), getattr(*held_at)

    def held(*arguments, **named):
        if not arrived.is_set():
            arrived.set()
            assert go_on.wait(30)
        return real(*arguments, **named)

    def run(deed):
        try:
            deed()
        finally:
            connection.close()

    waiting = """SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'"""
    with mock.patch.object(*held_at, held), ThreadPoolExecutor(2) as threads:
        one = threads.submit(run, first)
        assert arrived.wait(30)
        two = threads.submit(run, second)
        with connection.cursor() as cursor:
            while not two.done() and not cursor.execute(waiting).fetchone():
                pass
        go_on.set()
        one.result()
        two.result()


def hooked(club, user):
    club_changes.connect_hook(
        club.pk, user, Target(channel="chat", address="https://chat.example/x")
    )
    return Club.objects.select_related("hook").get(pk=club.pk)


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_member_can_be_suspended_while_they_open_a_table():
    club, _, bob = club_of("ada", "bob")
    warden = member("warden", is_staff=True)
    race(
        (seating, "check_room_for"),
        lambda: table_in(club, bob, seats=2),
        lambda: actions.suspend(warden, bob, "Spam"),
    )
    assert bob.seats.get().game.is_over


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_club_that_closes_just_as_a_season_ends_has_no_next_season():
    club, olga, *entrants = club_of("olga", "ada", "bob")
    season = open_tournament(entrants, club=hooked(club, olga), is_league=True)
    tournament_changes.start(season.pk, olga)
    with mock.patch("tests.support.tournaments.run_job"):
        play_out(season)
    race(
        (notices, "announce"),
        stages.run_tournaments,
        lambda: club_changes.close(club.pk, olga),
    )
    statuses = Tournament.objects.order_by("season").values_list("status", flat=True)
    assert list(statuses) == ["finished", "cancelled"]


def test_news_for_a_channel_that_has_just_been_disconnected_is_dropped():
    club, ada = club_of("ada")
    stale = hooked(club, ada)
    club_changes.disconnect_hook(club.pk, ada, str(stale.hook_id))
    notices.announce(stale, "result", "Tides", "ada won.", "/")
    assert not Delivery.objects.exists()


def test_whoever_joined_as_their_account_was_closed_drops_out():
    club, ada, bob = club_of("ada", "bob")
    User.objects.filter(pk=bob.pk).update(is_active=False, deleted_at=club.created_at)
    cleanup.drop_unconfirmed()
    assert club.memberships.get().user == ada


def test_a_removed_member_does_not_come_by_a_seat_through_a_guest():
    club, ada, bob, guest = club_of("ada", "bob", "guest")
    waiting = table_in(club, ada, guest, seats=3)
    members.remove(club.pk, ada, bob.pk)
    guest.seats.update(user=bob)  # as `games` has done by the time that clubs are told
    account_events.take_over(guest, bob)
    assert waiting.game.players.get().user == ada


def test_games_that_can_never_be_made_keep_no_tournament_from_ending_on_its_date(time_machine):
    entrants = people(3)
    broken, other = open_tournament(entrants), open_tournament([make_user("x"), make_user("y")])
    real = arranged.start_game

    def fail_at_the_second(maker, players, setup, belonging, **named):
        if belonging.group == broken.group and setup.title.endswith("2"):
            raise ValueError
        return real(maker, players, setup, belonging, **named)

    time_machine.move_to(other.starts_at)
    with mock.patch.object(arranged, "start_game", fail_at_the_second):
        assert (run_job(broken).status, run_job(other).status) == ("starting", "running")
        time_machine.move_to(broken.ends_at)
        sweep_now()
        assert run_job(broken).status == "finished"
    assert Fixture.objects.filter(pool__tournament=broken).count() == 1
    assert Player.objects.filter(game__group=broken.group, game__cause="time_up").count() == 2


@pytest.mark.parametrize("seats", [2, 3])
def test_a_pool_that_got_no_games_can_still_be_shown(client, time_machine, seats):
    tournament = open_tournament(people(3), seats)
    with mock.patch.object(arranged, "start_game", side_effect=ValueError):
        for moment in (tournament.starts_at, tournament.ends_at):
            time_machine.move_to(moment)
            run_job(tournament)
    assert "Nobody won" in client.get(tournament.get_absolute_url()).text


def test_a_pool_winner_with_no_room_for_the_final_is_told(monkeypatch):
    entrants = people(6)
    tournament = started_tournament(entrants, pool_size=3, has_final=True)
    best = entrants[0].pk
    monkeypatch.setattr(draw, "room_for", lambda ids: {pk: 9 * (pk != best) for pk in ids})
    play_out(tournament)
    told = GeneralNotice.objects.filter(occasion__endswith="no-final")
    assert [each.user_id for each in told] == [best]
    assert "can’t play its final" in told[0].subject

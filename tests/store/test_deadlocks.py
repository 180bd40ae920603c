"""Pairs that once waited for each other, each on two connections to PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts import address_claims, names
from accounts.models import User
from clubs import club_changes, members
from clubs.models import Club, Tournament
from clubs.tournaments import tournament_changes
from games.engine.actions import Resign
from games.lobby import guest_seats
from games.models import Target
from games.play.legal_moves import options
from games.players import erasure
from tests.support.clubs import club_of, table_in
from tests.support.games import act, fresh, make_user, pass_turn, past_setup
from tests.support.mail import member
from tests.support.programs import wait_for
from tests.support.tournaments import open_tournament

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def cross(first, pause_before, second):
    """`second` runs as far as it can while `first` stands before a statement with those words."""
    paused, go_on = threading.Event(), threading.Event()

    def pause(execute, sql, *rest):
        if all(words in sql for words in pause_before):
            paused.set()
            go_on.wait()
        return execute(sql, *rest)

    def run(work, wrapper=lambda execute, *rest: execute(*rest)):
        try:
            with connection.execute_wrapper(wrapper):
                work()
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        try:
            one = pool.submit(run, first, pause)
            wait_for(lambda: paused.is_set() or (one.done() and one.result()), "the pause")
            other = pool.submit(run, second)
            wait_for(lambda: someone_waits() or other.done(), "the second to wait")
        finally:
            go_on.set()
    one.result()
    other.result()


def test_a_change_of_name_and_an_opponents_move():
    table = past_setup()
    waiting = next(each.user for each in table.players if each is not table.mover)
    cross(
        lambda: pass_turn(table),
        ["INSERT", "games_notice"],
        lambda: names.rename(waiting, "Vera"),
    )
    assert fresh(table).mover.user.username == "Vera"


@pytest.mark.parametrize("deed", ["remove", "rename"])
def test_a_guest_confirming_into_an_account_and_their_organiser(deed):
    club, olga = club_of("olga")
    owner, guest = member("Ines"), make_user("visitor", is_guest=True, is_named=True)
    address_claims.make(guest, owner.email)
    members.join(club.pk, guest, club.invite_key)
    table = table_in(club, olga, guest, seats=3)
    deeds = {
        "remove": lambda: members.remove(club.pk, olga, guest.pk),
        "rename": lambda: club_changes.change(club.pk, olga, "Friday Tides", "", False),
    }
    cross(
        deeds[deed], ["games_game", "FOR NO KEY"], lambda: guest_seats.confirm(guest.address_claim)
    )
    assert not User.objects.get(pk=guest.pk).is_active
    assert bool(fresh(table).player_of(owner.pk)) == (deed == "rename")


def hooked_club():
    club, olga, *others = club_of("olga", "ada", "bob")
    club_changes.connect_hook(
        club.pk, olga, Target(channel="chat", address="https://chat.example/x")
    )
    return Club.objects.get(pk=club.pk), olga, *others


def test_deleting_whoever_connected_a_channel_and_a_clubs_game_ending():
    club, olga, ada, _ = hooked_club()
    table = table_in(club, olga, ada)
    while table.state.phase == "setup":
        table = act(table, options(table, table.mover)[0])
    posting = ['FROM "games_target"', " FOR "]
    cross(lambda: act(table, Resign(), user=ada), posting, lambda: erasure.delete_account(olga))
    assert fresh(table).game.is_over
    assert not Target.objects.exists()


def test_deleting_whoever_connected_a_channel_and_a_tournament_starting():
    club, olga, ada, _ = hooked_club()
    tournament = open_tournament([olga, ada], club=club)
    cross(
        lambda: tournament_changes.start(tournament.pk, olga),
        ["UPDATE", "clubs_tournament", '"status" = %s WHERE'],
        lambda: erasure.delete_account(olga),
    )
    assert Tournament.objects.get().status == Tournament.Status.RUNNING
    assert not Target.objects.exists()


def test_a_message_for_a_device_does_not_fail_its_removal():
    club, olga, ada, _ = hooked_club()
    ada.targets.create(channel="push", address="https://push.example/x")
    promote = lambda: members.promote(club.pk, olga, ada.pk)  # noqa: E731
    cross(promote, ["INSERT", "games_delivery"], ada.targets.all().delete)
    assert not ada.targets.exists()

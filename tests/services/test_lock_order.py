"""Whatever holds several games at once takes the oldest first."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from games.models import Game, Heartbeat
from games.services import _account_events, erasure, guests, leaving, outages, staff
from games.services.locking import locked
from tests.support.games import make_user, start_game

pytestmark = [pytest.mark.postgresql, pytest.mark.django_db(transaction=True)]


def after_an_outage(user):
    Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now() - timedelta(hours=1)})
    outages.beat()


CHANGES = {
    "rename": _account_events.show_new_name,
    "erase": erasure.delete_account,
    "leave": transaction.atomic(leaving.leave_all_games),
    "hand over": transaction.atomic(lambda user: guests.take_over_games(user, make_user("heir"))),
    "remove name": lambda user: staff.remove_name(make_user("boss", is_staff=True), user, "Rude"),
    "outage": after_an_outage,
}


def someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.parametrize("change", CHANGES)
def test_no_newer_game_is_held_while_waiting_for_the_oldest(change):
    *newer, oldest = sorted(start_game().game.pk for _ in range(3))
    Game.objects.filter(pk=oldest).update(created_at=timezone.now() - timedelta(days=1))
    user = make_user("red")

    def run():
        try:
            CHANGES[change](user)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with locked(oldest):
            changing = pool.submit(run)
            while not (someone_waits() or changing.done()):
                time.sleep(0.005)
            assert not changing.done()
            try:
                list(Game.objects.filter(pk__in=newer).select_for_update(no_key=True, nowait=True))
            except OperationalError:
                pytest.fail("A newer game was locked first.")
        changing.result()

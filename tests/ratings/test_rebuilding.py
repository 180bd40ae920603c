"""Games end while ratings are rebuilt, at each point where the rebuild holds no lock."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest
from django.db import connection

from accounts.guests import merge_guest
from games.models import Career, Result, Rivalry
from games.ratings import rebuilding, results
from tests.support.endings import resign
from tests.support.games import all_have_played, make_user, past_setup
from tests.support.history import finished

pytestmark = pytest.mark.django_db(transaction=True)


def books():
    return [
        sorted(str({**row, "id": None}) for row in model.objects.values())
        for model in (Career, Result, Rivalry)
    ]


def from_nothing():
    for model in (Career, Result, Rivalry):
        model.objects.all().delete()
    results.rebuild()
    return books()


def elsewhere(deed):
    """On another connection. It would time out if the rebuild held a lock."""

    def run():
        try:
            deed()
        finally:
            connection.close()

    pool = ThreadPoolExecutor(1)
    pool.submit(run).result(timeout=30)
    pool.shutdown()


def before_write(monkeypatch, number, deed):
    """Gives the counter of writes."""
    writes, brief_write = count(), rebuilding.brief_write

    @contextmanager
    def interrupted():
        if next(writes) == number:
            elsewhere(deed)
        with brief_write():
            yield

    monkeypatch.setattr(rebuilding, "brief_write", interrupted)
    monkeypatch.setattr(rebuilding, "_ROWS_A_WRITE", 2)
    return writes


@pytest.mark.parametrize("number", range(6))
def test_a_game_that_ends_on_top_of_wrong_rows_is_counted_once(number, monkeypatch):
    finished("red", "blue")
    finished("gold", "red")
    running = all_have_played(
        past_setup(3, [make_user(name) for name in ("blue", "gold", "green")])
    )
    Career.objects.update(mu=3, won=9)
    Result.objects.update(rating=1)
    Rivalry.objects.update(games=7)
    writes = before_write(monkeypatch, number, lambda: resign(running, "green", "gold"))
    assert results.rebuild() == 3
    assert next(writes) > number
    assert dict(Career.objects.values_list("user__username", "rated_games")) == {
        **dict.fromkeys(["red", "blue", "gold"], 2),
        "green": 1,
    }
    assert books() == from_nothing()


@pytest.mark.parametrize("number", range(2))
def test_a_guest_who_signs_up_meanwhile_keeps_their_results(number, monkeypatch):
    guest, red = make_user("guest-1", is_guest=True), make_user("red")
    finished("guest-1", "blue")
    Result.objects.update(seats=4)
    Career.objects.update(won=9)
    before_write(monkeypatch, number, lambda: merge_guest(red, guest))
    results.rebuild()
    assert (red.career.won, red.results.count(), guest.results.count()) == (1, 1, 0)
    assert books() == from_nothing()


def test_right_books_are_not_written_to(monkeypatch):
    finished("red", "blue", "gold")
    writes = before_write(monkeypatch, None, None)
    assert (results.rebuild(), next(writes)) == (1, 0)


def test_rows_that_no_game_accounts_for_are_cleared():
    finished("red", "blue")
    gold = make_user("gold")
    Career.objects.create(user=gold, won=1, rating=2000)
    Rivalry.objects.create(user=gold, opponent=make_user("red"), is_public=True, games=1)
    results.rebuild()
    career = Career.objects.get(user=gold)
    assert (career.games, career.rating, Rivalry.objects.count()) == (0, None, 2)

from datetime import date, datetime, time, timedelta

import pytest

from games.models import Vacation
from games.play.clocks import vacations
from tests.support.games import fresh, make_user, past_setup

pytestmark = pytest.mark.django_db


@pytest.fixture
def table(client, time_machine):
    time_machine.move_to("2030-06-01 12:00 +0000", tick=False)
    table = past_setup()
    client.force_login(table.mover.user)
    return table


def book(client, first_day="2030-06-02", days=5):
    return client.post("/accounts/vacation/", {"first_day": first_day, "days": days}, follow=True)


def test_booking_moves_the_deadline_and_cancelling_moves_it_back(client, table):
    assert "25 of 30 days" in book(client).text
    assert fresh(table).game.deadline == table.game.deadline + timedelta(days=5)
    page = client.post(f"/accounts/vacation/{Vacation.objects.get().pk}/end/", follow=True)
    assert "30 of 30 days" in page.text
    assert fresh(table).game.deadline == table.game.deadline


def test_a_double_click_books_once(client, table):
    book(client)
    assert "already have a vacation" in book(client).text
    assert Vacation.objects.count() == 1


@pytest.mark.parametrize(
    "bad", [{"days": 31}, {"days": 0}, {"first_day": "9999-12-31"}, {"first_day": "\x00"}]
)
def test_a_bad_booking_is_explained(client, table, bad):
    assert book(client, **bad).context["form"].errors
    assert not Vacation.objects.exists()


def test_nobody_ends_the_vacation_of_another(client, table):
    book(client)
    client.force_login(make_user("blue"))
    for number in (Vacation.objects.get().pk, 10**30):
        assert client.post(f"/accounts/vacation/{number}/end/").status_code == 302
    assert Vacation.objects.exists()


def in_berlin(time_machine, at="2027-03-01 12:00 +0000"):
    time_machine.move_to(at, tick=False)
    return make_user("berliner", time_zone="Europe/Berlin")


@pytest.mark.parametrize("first_day", [date(2027, 3, 26), date(2027, 10, 29)])
def test_days_end_at_midnight_when_the_clocks_change(first_day, time_machine):
    user, next_day = in_berlin(time_machine), first_day + timedelta(days=3)
    assert vacations.book(user, first_day, 3).ends == datetime.combine(next_day, time(), user.zone)
    assert vacations.days_left(user, 2027) == 27
    vacations.book(user, next_day, 27)
    user.time_zone = "Pacific/Auckland"
    assert vacations.days_left(user, 2027) == 0


@pytest.mark.parametrize(
    ("first_day", "back", "left"),
    [("2027-03-28", "2027-03-29 00:30 +0200", 28), ("2027-10-31", "2027-10-31 23:30 +0100", 29)],
)
def test_coming_home_early_costs_the_days_that_have_begun(first_day, back, left, time_machine):
    user = in_berlin(time_machine)
    vacation = vacations.book(user, date.fromisoformat(first_day), 5)
    time_machine.move_to(back, tick=False)
    vacations.end(user, vacation.pk)
    assert vacations.days_left(user, 2027) == left


def test_a_vacation_follows_on_from_one_that_ends_during_its_first_day(time_machine):
    user = in_berlin(time_machine)
    first = vacations.book(user, date(2027, 3, 1), 2)
    assert vacations.book(user, date(2027, 3, 3), 2).starts == first.ends


def test_new_years_day_counts_in_the_new_year(client, time_machine):
    user = in_berlin(time_machine, "2027-12-31 23:30 +0000")
    client.force_login(user)
    assert "29 of 30 days</strong> left in 2028" in book(client, "2028-01-01", 1).text
    assert vacations.days_left(user, 2027) == 30

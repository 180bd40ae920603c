from datetime import timedelta

import pytest

from games.models import Vacation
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

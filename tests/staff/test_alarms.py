import logging
from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.db import DatabaseError, OperationalError, ProgrammingError, connection
from django.test import Client
from django.urls import reverse

from accounts.mail.sender import Sender, Unconfirmed
from games.models import Alarm
from games.staff.alarms import watch
from games.staff.alarms.watch import Watch
from games.tasks import Job
from tests.support.mail import member


@pytest.fixture
def failing():
    """What the status lists."""
    problems = []
    with mock.patch.object(watch, "all_problems", return_value=problems):
        yield problems


@pytest.fixture
def minutes(staff, smtp, time_machine):
    """Lets time pass while two processes watch, and gives the mails that went."""
    member("Ada", is_staff=True), member("Player"), member("Gone", is_staff=True, is_active=False)

    def wait(count, step=1):
        before = len(smtp.messages)
        for _ in range(count // step):
            time_machine.shift(timedelta(minutes=step))
            for each in wait.watches:
                each.look()
        assert all(mail["To"] == "ada@example.org" for mail in smtp.messages)
        return [mail.get_body(["plain"]).get_content() for mail in smtp.messages[before:]]

    wait.watches = [Watch(), Watch()]
    return wait


@contextmanager
def logging_to(each):
    logging.getLogger().addHandler(each.errors)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(each.errors)


def test_a_stopped_sweep_is_mailed_once_with_no_worker_and_across_restarts(minutes):
    [mail] = minutes(3)
    assert '"sweep"' in mail
    minutes.watches = [Watch()]
    assert not any('"sweep"' in mail for mail in minutes(180, step=30))


def test_a_passing_problem_is_no_alarm_and_one_that_returns_much_later_is(minutes, failing):
    def lasting(count):
        failing.append("mail")
        mails = minutes(count)
        failing.clear()
        return len(mails)

    assert (lasting(1), minutes(2), lasting(1), minutes(1)) == (0, [], 0, [])
    assert (lasting(3), minutes(30, step=30), lasting(3)) == (1, [], 0)
    assert (minutes(90, step=90), lasting(3)) == ([], 1)


def test_an_alarm_waits_for_the_mail_server_even_if_its_problem_ends(minutes, smtp, failing):
    smtp.stop()
    failing.append("mail_server")
    assert minutes(3) == []
    failing.clear()
    assert minutes(120, step=60) == []
    smtp.start()
    [mail] = minutes(40, step=20)
    assert '"mail_server"' in mail


@pytest.mark.usefixtures("failing")
def test_each_kind_of_error_is_mailed_once_and_without_its_secrets(minutes, smtp, staff):
    def visit():
        with mock.patch("accounts.mail.unsubscribe.read_token", side_effect=KeyError("hunter2")):
            path = reverse("account_unsubscribe", args=["hunter2"])
            assert Client(raise_request_exception=False).get(f"{path}?hunter2").status_code == 500

    with logging_to(minutes.watches[0]):
        visit()
        Client().get("/", HTTP_HOST="unknown.example")
    [mail] = minutes(1)
    assert "KeyError in accounts.views.settings.unsubscribe" in mail
    assert Alarm.objects.count() == 1
    with logging_to(minutes.watches[1]), mock.patch("games.tasks.close_old_connections"):
        visit()
        Job("divide", 1, lambda: 1 // 0).attempt()
        Job("convert", 1, lambda: int("hunter2")).attempt()
    assert minutes(10, step=5) == []
    [mail] = minutes(40, step=10)
    assert ("ZeroDivisionError" in mail, "ValueError" in mail, "KeyError" in mail) == (1, 1, 0)
    parts = [part for each in smtp.messages for part in each.walk() if not part.is_multipart()]
    assert not any("hunter2" in part.get_content() for part in parts)
    assert "ZeroDivisionError" in staff.get("/staff/").text


def database_raising(kind):
    def refuse(*_):
        raise kind("password=hunter2")

    return connection.execute_wrapper(refuse)


@pytest.mark.usefixtures("failing")
@pytest.mark.parametrize("kind", [OperationalError, ProgrammingError, DatabaseError])
def test_a_database_that_is_down_emptied_or_damaged_is_mailed_once(minutes, kind):
    assert minutes(1) == []
    with database_raising(kind):
        assert minutes(2) == []
        [mail] = minutes(20, step=10)
        del minutes.watches[0]  # the one that wrote
        assert minutes(180, step=10) == []
    assert '"database"' in mail
    assert "hunter2" not in mail
    assert minutes(40, step=20) == []


@pytest.mark.usefixtures("failing")
def test_the_errors_of_an_outage_bring_no_second_mail(minutes):
    minutes(1)
    with database_raising(OperationalError), logging_to(minutes.watches[1]):
        logging.getLogger("django.request").error("500", exc_info=OperationalError())
        assert len(minutes(3)) == 1
    assert minutes(40, step=20) == []


@pytest.mark.usefixtures("failing")
def test_an_outage_of_both_database_and_mail_is_told_afterwards(minutes, smtp):
    minutes(1)
    smtp.stop()
    with database_raising(OperationalError):
        minutes(5)
    smtp.start()
    [mail] = minutes(40, step=20)
    assert '"database"' in mail


@pytest.mark.usefixtures("failing")
def test_redis_being_down_is_mailed(minutes, redis, settings):
    settings.REDIS_URL = redis.url
    assert minutes(3) == []
    redis.stop()
    [mail] = minutes(5)
    assert '"redis"' in mail


def test_a_mail_that_the_server_never_confirmed_is_not_repeated(minutes, failing):
    failing.append("mail")
    with mock.patch.object(Sender, "send", side_effect=Unconfirmed) as send:
        minutes(100, step=20)
    assert send.call_count == 1

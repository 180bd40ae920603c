import shutil

import pytest
from django.contrib.sessions.models import Session
from django.db import connection

from domination_site import views as domination_site_views

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def never_asked_before(monkeypatch):
    monkeypatch.setattr(domination_site_views, "_next_write", 0.0)


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


def test_a_database_that_takes_no_more_is_unhealthy_until_it_does(client):
    if connection.vendor == "sqlite":
        execute("VACUUM")
        fill, free = "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000000"
    else:
        fill, free = (f"SET default_transaction_read_only = {value}" for value in ("on", "off"))
    execute(fill)
    try:
        reply = client.get("/healthz")
    finally:
        execute(free)
    assert (reply.status_code, reply.content) == (503, b"The database can't be written to.\n")
    assert client.get("/healthz").status_code == 200
    assert not Session.objects.exists()


def test_a_full_disk_counts_if_the_database_is_on_it(client, monkeypatch):
    assert client.get("/healthz").status_code == 200
    full = shutil.disk_usage(".")._replace(free=4096)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: full)
    assert client.get("/healthz").status_code == (503 if connection.vendor == "sqlite" else 200)


def test_a_flood_of_questions_makes_one_write(client, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(domination_site_views, "_WRITE_EVERY_SECONDS", 3600)
    client.get("/healthz")
    with django_assert_num_queries(1):
        assert client.get("/healthz").status_code == 200

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.games import make_user
from tests.support.mail import delivered


@pytest.fixture
def red(db):
    return make_user("red")


@pytest.fixture
def blue(db):
    return make_user("blue")


@pytest.fixture
def outsider(db):
    return make_user("outsider")


@pytest.fixture
def guest(db):
    return make_user("guest-1", email="", is_guest=True)


@pytest.fixture
def as_(db):
    """A client signed in as that user, or a visitor's for None."""

    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def mailed(time_machine):
    """What each person is mailed in the next hour, as one text."""

    def wait():
        time_machine.shift(timedelta(hours=1))
        texts = {}
        for sent in delivered():
            name = sent.to[0].partition("@")[0]
            texts[name] = texts.get(name, "") + " ".join(sent.body.split())
        return texts

    time_machine.move_to(timezone.now())
    return wait

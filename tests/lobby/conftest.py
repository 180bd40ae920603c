import pytest
from django.test import Client

from tests.support.games import make_user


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

import pytest
from django.test import Client

from tests.support.mail import member
from tests.support.push import push_service  # noqa: F401


@pytest.fixture
def ada(db):
    return member("Ada")


@pytest.fixture
def browser_of():
    def signed_in(user, agent=""):
        client = Client(headers={"User-Agent": agent})
        client.force_login(user)
        return client

    return signed_in

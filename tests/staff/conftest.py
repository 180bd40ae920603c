import pytest
from django.test import Client

from tests.support.games import make_user


@pytest.fixture
def staff(db, time_machine):
    """A client signed in as staff, with the clock standing still."""
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    client = Client()
    client.force_login(make_user("keeper", is_staff=True))
    return client

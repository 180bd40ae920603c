"""What every channel shares. A pigeon stands for them all."""

import pytest

from games._channels.registry import CHANNELS
from games.models import Target
from tests.support.channels import Pigeon, deliver_all
from tests.support.games import start_game
from tests.support.mail import member

pytestmark = pytest.mark.django_db


@pytest.fixture
def pigeon():
    CHANNELS.append(channel := Pigeon())
    yield channel
    CHANNELS.remove(channel)


def test_each_target_is_told_once(pigeon):
    table = start_game(users=[member("ann"), member("ben")])
    for address in ("loft", "roof"):
        Target.objects.create(channel="pigeon", user=table.mover.user, address=address)
    deliver_all()
    deliver_all()
    calls = [(to, each.games_waiting) for to, each in pigeon.taken if each.headline == "Your turn"]
    assert calls == [("loft", 1), ("roof", 1)]

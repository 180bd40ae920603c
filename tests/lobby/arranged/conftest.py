import pytest

from games.models import extensions
from tests.play.conftest import NOON
from tests.support.games import NAMES, make_user


@pytest.fixture(autouse=True)
def clock(time_machine, db):
    time_machine.move_to(NOON, tick=False)
    return time_machine


@pytest.fixture(autouse=True)
def members(monkeypatch, db):
    """The ids of those in the audience "circle"."""
    ids = {make_user(name).pk for name in (*NAMES, "maker")}
    monkeypatch.setattr(extensions, "audiences", [lambda pk: ["circle"] if pk in ids else []])
    return ids

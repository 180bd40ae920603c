import pytest

from accounts.mail import queue


@pytest.fixture(autouse=True)
def _unhurried_rounds(monkeypatch):
    """A round ends by the real clock, which a busy machine must not decide a test by."""
    monkeypatch.setattr(queue, "_ROUND_SECONDS", 600)


@pytest.fixture(autouse=True)
def clock(time_machine):
    """Still, at noon on a Tuesday in winter."""
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine

import pytest


@pytest.fixture(autouse=True)
def clock(time_machine):
    """Still, at noon on a Tuesday in winter."""
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    return time_machine

import pytest

from tests.support.endings import peaceful_bots


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    with peaceful_bots():
        yield time_machine

from datetime import UTC, datetime

import pytest

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(time_machine, db):
    """Stands at noon on 1 March 2027 until it is moved."""
    time_machine.move_to(NOON, tick=False)
    return time_machine

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction

from accounts.cleanup import tidy
from accounts.models import RateCount
from accounts.rate_limits import Limit, RateLimited, visitor_key

pytestmark = pytest.mark.django_db
CHAT = Limit("test", 3, timedelta(minutes=10), "Slow down.")


@pytest.mark.parametrize("per_process", [False, True])
def test_each_key_has_its_own_allowance_which_comes_back(time_machine, per_process):
    limit = Limit("test", 3, timedelta(minutes=10), "Slow down.", per_process)
    time_machine.move_to("2030-01-01 12:00 +0000", tick=False)
    assert [limit.allows("ada") for _ in range(4)] == [True, True, True, False]
    assert limit.allows("ben")
    time_machine.shift(timedelta(minutes=6))
    with pytest.raises(RateLimited, match=r"Slow down\. Try again in 4\sminutes\.") as refusal:
        limit.spend("ada")
    assert refusal.value.retry_after == 240
    time_machine.shift(timedelta(minutes=4))
    assert limit.allows("ada")


def test_a_transaction_that_rolls_back_spends_nothing():
    for _ in range(3):
        with transaction.atomic():
            CHAT.spend("ada")
            transaction.set_rollback(True)
    assert CHAT.allows("ada")


@pytest.mark.django_db(transaction=True)
def test_racing_requests_each_count():
    def attempt(_):
        try:
            return CHAT.allows("ada")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(attempt, range(12))) == 3


def test_tidying_keeps_only_running_windows(time_machine):
    time_machine.move_to("2030-01-01 12:00 +0000")
    CHAT.spend("ada\x00\ud800")
    time_machine.shift(timedelta(minutes=11))
    CHAT.spend("ben")
    tidy()
    assert RateCount.objects.count() == 1


def test_a_visitor_is_their_address_or_their_ipv6_network(rf):
    def key(address, **headers):
        return visitor_key(rf.get("/", REMOTE_ADDR=address, headers=headers))

    assert key("2001:db8::1") == key("2001:db8::2") != key("2001:db8:0:1::1")
    assert key("::ffff:192.0.2.1") == key("192.0.2.1", x_forwarded_for="192.0.2.9") == "192.0.2.1"

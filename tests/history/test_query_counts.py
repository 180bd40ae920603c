"""The pages for looking back take a fixed number of queries."""

import pytest

from tests.support.games import recorded_game
from tests.support.history import client_of, finished
from tests.support.reviews import reviewed

pytestmark = pytest.mark.django_db


def test_the_main_pages_keep_their_query_counts(django_assert_max_num_queries):
    game = f"/games/{recorded_game('two-players-elimination').game.pk}"
    for _ in range(3):
        finished("red", "blue")
    red = client_of("red")

    def check(path, most, **headers):
        red.get(path)
        with django_assert_max_num_queries(most):
            assert red.get(path, headers=headers).status_code == 200

    check("/history/", 7)
    check("/players/red/", 16)
    check("/ladder/", 8)
    check(f"{game}/replay/?step=120", 11)
    check(f"{game}/replay/?step=120", 10, X_Fragment="101-146")
    check(f"{game}/review/", 12)
    reviewed(red, f"{game}/review/")
    check(f"{game}/review/", 15)

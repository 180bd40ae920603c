import gc
import weakref

import pytest

from games.bots import bit_masks
from games.engine import territory
from games.engine.actions import BeginCombat
from games.store.boards import board_of
from tests.support.games import act
from tests.support.scenes import frontier

HOLDERS = (board_of, territory._shared_territory, bit_masks.bits_of, bit_masks.graph_of)


@pytest.mark.django_db
def test_only_a_few_small_caches_keep_a_map_alive(client):
    board_of.cache_clear()
    table = frontier()
    path, board = f"/games/{table.game.pk}/", weakref.ref(table.state.board)
    client.force_login(table.mover.user)
    for page in ("/games/", path, f"{path}replay/", f"{path}picture.png"):
        assert client.get(page).status_code == 200
    act(table, BeginCombat())
    assert client.get(path).status_code == 200

    del table
    for cache in HOLDERS:
        cache.cache_clear()
    gc.collect()
    assert board() is None
    # The largest map takes about 0.2 MB.
    assert sum(cache.cache_info().maxsize for cache in HOLDERS) <= 256

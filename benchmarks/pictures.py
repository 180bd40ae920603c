"""What the picture of a link or a mail costs to draw, on the default map and the dearest ones."""

import random
from functools import partial
from itertools import combinations, pairwise

from benchmarks.database import throwaway_sqlite_site
from benchmarks.measuring import cpu_ms, report
from games.drawing.marks import Marks
from games.engine.board import Board
from games.engine.board_format import MAX_ISLANDS, board_to_json, read_board
from games.engine.setup import new_game
from games.engine.state import Holding
from games.maps import built_in_maps
from games.maps.drafts import MAX_LANES
from tests.support.big import big_board

_FULL = Holding(0, castle=True, base="city", defense=True, boats=99, armies=(0,) * 500 + (1,) * 500)


def run(quick: bool) -> None:
    with throwaway_sqlite_site():
        from games.drawing.link_picture import MOST_ISLANDS, MOST_LANES, LinkPreview, draw_png
        from games.drawing.mail_picture import draw_for_mail

        tangles = (_tangle(MOST_ISLANDS, MOST_LANES), _tangle(MAX_ISLANDS, MAX_LANES))
        for board in (built_in_maps()["known-world"], *tangles):
            held = {key: _FULL._replace(seat=n % 2) for n, key in enumerate(board.islands)}
            state = new_game(board, 2).with_holdings(held)
            draw = partial(draw_png, LinkPreview(state, ("Round 9",), ("red", "blue"), ()))
            label = f"{len(board.islands)} islands, {len(board.lanes)} lanes, all held"
            report(label, cpu_ms(draw, 1 if quick else 5), "ms")
            report("  its size", len(draw()) // 1000, "kB")
            for_mail = partial(draw_for_mail, state, Marks(dict.fromkeys(held, "changed")))
            report("  for a mail", cpu_ms(for_mail, 1 if quick else 5), "ms")
            report("  its size", len(for_mail().png) // 1000, "kB")


def _tangle(islands: int, lanes: int) -> Board:
    """Lanes between islands picked by lot, so that they are long and cross."""
    data = board_to_json(big_board())
    data["islands"] = data["islands"][:: MAX_ISLANDS // islands]
    ids = [island["id"] for island in data["islands"]]
    chain = list(pairwise(ids))
    others = [pair for pair in combinations(ids, 2) if pair not in chain]
    pairs = chain + random.Random(1).sample(others, lanes - len(chain))
    return read_board(data | {"lanes": list(map(list, pairs)), "diagonals": [[ids[0], ids[-1]]]})

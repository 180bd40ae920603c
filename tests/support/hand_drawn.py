"""Maps with coasts and bent lanes."""

import cmath
import random
from functools import cache
from itertools import pairwise

from games.engine.board_format import (
    MAX_COAST_POINTS,
    MAX_COAST_POINTS_IN_A_MAP,
    board_to_json,
    read_board,
)
from games.maps import built_in_maps

WRAP = ("westlea", "eastmoor")
BEND = ("heartstone", "cinder")


def drawn_data():
    """The Known World with coasts that nearly touch, one bent lane, and one lane that wraps.

    Sunspire has no coast.
    """
    data = board_to_json(built_in_maps()["known-world"]) | {"id": "drawn", "name": "Drawn"}
    centres = [complex(island["x"], island["y"]) for island in data["islands"]]
    for island, centre in zip(data["islands"][:-1], centres, strict=False):
        island["coast"] = [_shore(centre, step, centres) for step in range(24)]
    bends = [{"lane": list(BEND), "via": [[670, 520]]}]
    bends.append({"lane": list(WRAP), "via": [], "wraps": True})
    return data | {"lanes": [*data["lanes"], list(WRAP)], "bends": bends}


@cache
def drawn_board():
    return read_board(drawn_data())


def _shore(centre, step, centres):
    way = cmath.rect(1, step * cmath.tau / 24)
    others = [(other - centre) / way for other in centres]
    halfway = [abs(other) ** 2 / 2 / other.real - 4 for other in others if other.real > 1]
    point = way * min([100 + 18 * cmath.sin(step * cmath.tau / 8 + centre.real).real, *halfway])
    return [round(point.real), round(point.imag)]


def scribbled(count=40, reach=450):
    """The worst that may be drawn: every coast zigzags over the others, with all the points."""
    rng, ids = random.Random(1), [f"i{n}" for n in range(count)]
    points = range(min(MAX_COAST_POINTS, MAX_COAST_POINTS_IN_A_MAP // count))
    islands = [
        {"id": key, "name": key, "number": 1, "resource": "ore"}
        | {"x": 50 + n % 15 * 60, "y": 50 + n // 15 * 60}
        | {"coast": [[rng.randint(-reach, reach), rng.randint(-reach, reach)] for _ in points]}
        for n, key in enumerate(ids)
    ]
    return {"islands": islands, "lanes": list(map(list, pairwise(ids))), "diagonals": [ids[:2]]}

"""Makes a map that looks the same from each player's side.

One player's share is turned about the middle, once for each player. Points are complex numbers.
"""

import cmath
import random
from itertools import combinations, count
from math import sqrt, tau

from games.engine.board import Board, Island, Point
from games.engine.cards import RESOURCES
from games.engine.setup import seat_counts
from games.maps.island_names import ISLAND_NAMES
from languages.messages import t

ISLANDS_EACH = {"small": 5, "medium": 7, "large": 10}  # five give a player every resource
_SPACING = 240
_MARGIN = 130
_THROWS = 300
_CORNERS = 16


def symmetric_map(players: int, size: str, rng: random.Random) -> Board:
    while True:
        board = _attempt(players, ISLANDS_EACH[size], rng)
        fewest_lanes = min(map(len, board.neighbours.values()))
        is_whole = len(board.distances_from(min(board.islands))) == len(board.islands)
        if fewest_lanes >= 2 and is_whole and players in seat_counts(board):
            return board


def _attempt(players: int, each: int, rng: random.Random) -> Board:
    groups = sorted(_groups(players, each, rng), key=lambda group: -abs(group[0]))
    points = {
        f"isle-{ring + 1}{'abcd'[side]}": point
        for ring, group in enumerate(groups)
        for side, point in enumerate(group)
    }
    half = round(max(max(abs(p.real), abs(p.imag)) for p in points.values())) + _MARGIN
    resources, numbers = rng.sample(RESOURCES, 5), rng.sample(range(1, 7), 6)
    names = {resource: rng.sample(pool, len(pool)) for resource, pool in ISLAND_NAMES.items()}
    islands = {}
    for place, (key, point) in enumerate(points.items()):
        resource, number = resources[place // players % 5], numbers[place // players % 6]
        x, y = round(point.real) + half, round(point.imag) + half
        islands[key] = Island(key, names[resource].pop(), x, y, number, resource, _coast(rng))
    # With three sides, no island has another straight across from it.
    outermost, across = list(points)[:players], 0 if players == 3 else players // 2
    opposite = tuple((outermost[side], outermost[side + across]) for side in range(across))
    return Board("custom", t("My map"), 2 * half, 2 * half, islands, _lanes(points), opposite)


def _coast(rng: random.Random) -> tuple[Point, ...]:
    corners = (cmath.rect(rng.uniform(0.88, 1.12), tau * n / _CORNERS) for n in range(_CORNERS))
    return tuple((round(84 * corner.real), round(72 * corner.imag)) for corner in corners)


def _groups(players: int, each: int, rng: random.Random) -> list[list[complex]]:
    """Places for islands, each with its copies, in the least sea in which they happen to fit."""
    turns = [cmath.rect(1, tau * side / players) for side in range(players)]
    for growth in count():
        reach = _SPACING * (sqrt(players * each) - 1) / 2 * 1.02**growth
        groups: list[list[complex]] = []
        for _ in range(_THROWS):
            point = complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach))
            group = [point * turn for turn in turns]
            others = [*group[1:], *(other for placed in groups for other in placed)]
            fits = all(max(abs(copy.real), abs(copy.imag)) <= reach for copy in group)
            if fits and all(abs(point - other) >= _SPACING for other in others):
                groups.append(group)
        if len(groups) >= each:
            break
    return groups[:each]


def _lanes(points: dict[str, complex]) -> tuple[tuple[str, str], ...]:
    """Joins two islands if no third is in or near the circle between them, so no lanes cross."""
    return tuple(
        (one, other)
        for (one, start), (other, end) in combinations(points.items(), 2)
        if all(
            abs(third - (start + end) / 2) > 0.55 * abs(end - start)
            for third in points.values()
            if third not in (start, end)
        )
    )

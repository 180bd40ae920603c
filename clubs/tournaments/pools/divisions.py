"""Works out promotion and relegation."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice, pairwise

from clubs.tournaments.pools.schedule import pool_sizes

_TWO_MOVE_FROM = 6  # players in each of two divisions


def moves(divisions: Sequence[Sequence[int]], scorers: set[int]) -> dict[int, int]:
    """Returns 1 for the promoted and -1 for the relegated. Each division is given best first.

    Only `scorers` go up, and as many come down as go up.
    """
    found: dict[int, int] = {}
    for upper, lower in pairwise(divisions):
        count = 2 if min(len(upper), len(lower)) >= _TWO_MOVE_FROM else 1
        rising = [player for player in lower[:count] if player in scorers]
        found.update(dict.fromkeys(rising, 1))
        found.update(dict.fromkeys(upper[len(upper) - len(rising) :], -1))
    return found


def divide(
    before: Sequence[Sequence[int]],
    moved: Mapping[int, int],
    playing: Sequence[int],
    seats: int,
    pool_size: int | None,
) -> list[list[int]]:
    """Returns a season's divisions, from those `before` it and their `moves`.

    Of those `playing`, whoever wasn't there before starts at the bottom, in the order given.
    """
    divisions: list[list[int]] = [[] for _ in before] or [[]]
    present = set(playing)
    for index, division in enumerate(before):
        for player in filter(present.__contains__, division):
            divisions[index - moved.get(player, 0)].append(player)
    returning = {player for division in divisions for player in division}
    divisions[-1] += [player for player in playing if player not in returning]

    may_rise = {player for player in returning if moved.get(player, 0) == 0}
    for (upper, lower), former in zip(pairwise(divisions), before, strict=False):
        for player in [each for each in lower if each in may_rise]:
            if len(upper) < len(former) and len(lower) > max(len(upper) + 1, seats):
                lower.remove(player)
                upper.append(player)

    *above, bottom = _joined(divisions, seats)
    return [*above, *_split(bottom, returning, seats, pool_size)]


def _joined(divisions: Sequence[list[int]], seats: int) -> list[list[int]]:
    """Merges a division that can't fill a table with the next, or the last with the one above."""
    found: list[list[int]] = []
    for division in divisions:
        if found and len(found[-1]) < seats:
            found[-1] += division
        else:
            found.append(division)
    if len(found) > 1 and len(found[-1]) < seats:
        found[-2:] = [found[-2] + found[-1]]
    return found


def _split(
    bottom: list[int], returning: Collection[int], seats: int, pool_size: int | None
) -> list[list[int]]:
    """Splits the bottom division. Only newcomers, who are at its end, go into a new one."""
    kept = sum(player in returning for player in bottom)
    kept = max(kept, pool_sizes(len(bottom), seats, pool_size)[0])
    sizes = pool_sizes(len(bottom) - kept, seats, pool_size)
    rest = iter(bottom)
    return [list(islice(rest, size)) for size in (len(bottom) - sum(sizes), *sizes)]

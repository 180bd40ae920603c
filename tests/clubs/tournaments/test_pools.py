"""The arithmetic of pools, schedules and divisions."""

import random
from collections import Counter
from itertools import combinations, islice

import pytest

from clubs.models.tournament import MAX_ENTRANTS, MAX_POOL_SIZE
from clubs.tournaments.pools.blocked_pairs import keep_apart
from clubs.tournaments.pools.divisions import divide, moves
from clubs.tournaments.pools.points import points_for, scores
from clubs.tournaments.pools.schedule import games_each, pool_sizes, schedule

SEATS = pytest.mark.parametrize("seats", [2, 3, 4])


def meetings(pools, seats):
    return Counter(
        frozenset((pool[one], pool[other]))
        for pool in pools
        for lineup in schedule(len(pool), seats)
        for one, other in combinations(lineup, 2)
    )


@SEATS
def test_any_number_of_entrants_is_split_into_even_pools_that_fill_a_table(seats):
    for entrants in range(seats, MAX_ENTRANTS + 1):
        for size in (None, *range(seats, MAX_POOL_SIZE[seats] + 1)):
            sizes = pool_sizes(entrants, seats, size)
            assert sum(sizes) == entrants
            assert max(sizes) - 1 <= min(sizes) >= seats
            if size and max(sizes) > size:
                assert entrants // (len(sizes) + 1) < seats, "one more pool would have done"
    assert pool_sizes(seats - 1, seats) == []


@SEATS
def test_every_schedule_is_even_in_games_seats_and_meetings(seats):
    """A final can be far larger than a pool."""
    for size in (*range(seats, 60), 72, 125, 250, 500):
        games = schedule(size, seats)
        assert all(len(set(lineup)) == seats for lineup in games)
        taken = Counter(each for lineup in games for each in enumerate(lineup))
        assert len(taken) == size * seats
        assert set(taken.values()) == {games_each(size, seats) // seats}
        met = meetings([range(size)], seats)
        fewest = min(met.values()) if len(met) == size * (size - 1) // 2 else 0
        assert max(met.values()) - fewest <= 1
        if seats > 2:
            assert len(games) == size, "fewer can't give everyone the first seat"
        elif size <= MAX_POOL_SIZE[2]:
            assert fewest, "in duels, everyone meets everyone"
            assert len(games) - size < len(met), "one round fewer would have done"


@pytest.mark.parametrize(
    ("seats", "size", "times"), [(2, 5, 1), (3, 4, 2), (3, 7, 1), (4, 5, 3), (4, 7, 2), (4, 13, 1)]
)
def test_the_known_designs_come_out_exact(seats, size, times):
    met = meetings([range(size)], seats)
    assert list(met.values()) == [times] * (size * (size - 1) // 2)


@SEATS
def test_blocked_pairs_are_parted_whenever_some_draw_parts_them(seats):
    for seed in range(25):
        rng = random.Random(seed)
        entrants = rng.choice([8, 11, 14, 24, 60])
        sizes, players = pool_sizes(entrants, seats), list(range(entrants))

        def cut(players=players, sizes=sizes, rng=rng):
            rest = iter(rng.sample(players, len(players)))
            return [list(islice(rest, size)) for size in sizes]

        possible = meetings(cut(), seats)
        strangers = [pair for pair in combinations(players, 2) if frozenset(pair) not in possible]
        blocked = rng.sample(strangers, min(len(strangers), entrants // 2))
        pools = keep_apart(cut(), seats, blocked, rng)
        assert [len(pool) for pool in pools] == sizes
        assert sorted(each for pool in pools for each in pool) == players
        assert not set(map(frozenset, blocked)) & set(meetings(pools, seats)), seed


def test_a_draw_is_made_even_if_all_have_blocked_all():
    pools = [list(range(first, first + 7)) for first in range(0, 70, 7)]
    drawn = keep_apart(pools, 4, combinations(range(70), 2), random.Random(1))
    assert sorted(each for pool in drawn for each in pool) == list(range(70))


def test_a_block_moves_nobody_out_of_a_division_that_they_earned():
    pools = [list(range(6)), list(range(6, 12))]
    drawn = keep_apart(pools, 3, [(0, 3)], random.Random(1), settled=frozenset(range(6)))
    assert sorted(drawn[0]) == pools[0]
    assert (meetings(pools, 3)[frozenset((0, 3))], meetings(drawn, 3)[frozenset((0, 3))]) == (2, 1)


def test_the_tie_break_counts_the_points_of_those_beaten():
    results = [[(1, 1), (2, 2), (3, 3)], [(2, 1), (3, 2), (4, 3)]]
    found = scores([1, 2, 3, 4], results)
    assert [(s.points, s.wins, s.tie_break) for s in found.values()] == [
        (3, 1, 4 + 1),
        (4, 1, 1 + 1 + 0),
        (1, 0, 0),
        (0, 0, 0),
    ]


def test_a_shared_place_is_worth_no_more_than_playing_on():
    assert [points_for(place, [1, 2, 2, 4]) for place in (1, 2, 4)] == [6, 2, 0]
    assert [(s.points, s.wins) for s in scores([1, 2], [[(1, 1), (2, 1)]]).values()] == [(0, 0)] * 2


def test_two_move_between_large_divisions_and_only_scorers_go_up():
    divisions = [list(range(6)), list(range(10, 16)), list(range(20, 25))]
    assert moves(divisions, set(range(30))) == {4: -1, 5: -1, 10: 1, 11: 1, 15: -1, 20: 1}
    assert moves(divisions, {10}) == {5: -1, 10: 1}


@SEATS
@pytest.mark.parametrize("staying", [1, 0.7])
def test_a_season_keeps_to_the_moves_that_were_announced(seats, staying):
    for seed in range(300):
        rng = random.Random(seed)
        size, players = rng.choice([None, rng.randint(seats, 9)]), iter(range(100))
        sizes = pool_sizes(rng.randint(seats, 60), seats, size)
        before = [list(islice(players, count)) for count in sizes]
        moved = moves(before, set(range(100)))
        earned = {p: n - moved.get(p, 0) for n, division in enumerate(before) for p in division}
        back = [player for player in earned if rng.random() < staying]
        new = list(islice(players, max(seats - len(back), rng.randint(0, 15))))
        divisions = divide(before, moved, [*new, *back], seats, size)
        got = {player: n for n, division in enumerate(divisions) for player in division}
        assert sorted(each for division in divisions for each in division) == [*back, *new]
        assert min(map(len, divisions)) >= seats
        assert all(got[player] <= earned[player] for player in back)
        assert all(got[one] >= got[other] for one in new for other in back)
        counts = Counter(earned[player] for player in back)
        if all(counts[n] >= seats for n in range(len(before))):
            marked = [player for player in back if player in moved or staying == 1]
            assert all(got[player] == earned[player] for player in marked), seed


def test_a_place_left_empty_goes_to_the_best_below_who_did_not_just_come_down():
    before = [[1, 2, 3, 4], [5, 6, 7, 8]]
    divisions = divide(before, {4: -1, 5: 1}, [3, 4, 5, 6, 7, 8, 9], 2, None)
    assert divisions == [[3, 5, 6], [4, 7, 8, 9]]

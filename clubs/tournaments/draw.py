"""Puts entrants into pools and writes down their games. The caller holds the lock."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from django.utils import timezone
from django.utils.crypto import salted_hmac

from clubs.models import Entry, Fixture, Pool, Tournament
from clubs.tournaments import dates, notices
from clubs.tournaments.pools.blocked_pairs import keep_apart
from clubs.tournaments.pools.divisions import divide
from clubs.tournaments.pools.schedule import games_each, pool_sizes, schedule
from clubs.tournaments.queries import last_season
from clubs.tournaments.standings import Standings, standings
from games.lobby.arranged import room_for
from games.models import Block, Career

_Users = dict[int, int]  # by the id of their entry


def draw_pools(tournament: Tournament) -> bool:
    """Draws the pools. Returns False, with nothing drawn, if too few can play."""
    _drop_those_gone(tournament)
    entrants = dict(tournament.entries.order_by("pk").values_list("pk", "user"))
    room, users = _room(entrants), dict(entrants)
    while len(users) >= tournament.seats:
        pools, settled = (
            _divisions(tournament, users) if tournament.league_id else _pools(tournament, users)
        )
        needed = max(games_each(len(pool), tournament.seats) for pool in pools)
        if all(room[entry] >= needed for entry in users):
            break
        users = {entry: user for entry, user in users.items() if room[entry] >= needed}
    else:
        return False
    if left_out := [user for entry, user in entrants.items() if entry not in users]:
        crowded = tournament.entries.filter(user__in=left_out)
        crowded.update(left_at=timezone.now(), left_because=Entry.Left.NO_ROOM)
        notices.left_out(tournament, left_out)
    _write(tournament, _apart(tournament, pools, users, settled))
    _draw_lots(tournament, list(users))
    tournament.status = Tournament.Status.STARTING
    tournament.has_final = tournament.has_final and len(pools) > 1
    dates.begin_pools(tournament)
    tournament.save()
    return True


def draw_final(tournament: Tournament, table: Standings) -> bool:
    """Draws a final of the pools' winners, and the best of the rest if they don't fill a table."""
    users = {row.entry_id: row.user_id for row in table.overall if not row.left}
    room = _room(users)
    winners = {row.entry_id for pool in table.pools for row in pool.rows if row.place == 1}
    scorers = [row.entry_id for row in table.overall if row.has_scored]
    size = max(tournament.seats, len(winners.intersection(scorers)))
    able = [entry for entry in scorers if room[entry] >= games_each(size, tournament.seats)]
    if crowded := winners.intersection(scorers).difference(able):
        notices.left_out_of_final(tournament, [users[entry] for entry in crowded])
    finalists = [entry for entry in able if entry in winners]
    rest = [entry for entry in able if entry not in winners]
    finalists += rest[: max(0, tournament.seats - len(finalists))]
    if len(finalists) < tournament.seats:
        return False
    _write(tournament, _apart(tournament, [finalists], users), after=len(table.pools))
    dates.begin_final(tournament)
    tournament.save()
    return True


def _drop_those_gone(tournament: Tournament) -> None:
    """Drops anyone who entered in the very moment that they lost their account or club."""
    tournament.entries.filter(user__is_active=False).delete()
    if tournament.club:
        tournament.entries.exclude(user__in=tournament.club.memberships.values("user")).delete()


def _room(users: _Users) -> dict[int, int]:
    """Returns how many more games each entry can take, counting those drawn but not yet made."""
    unmade = Fixture.objects.filter(game=None, pool__tournament__due_at__isnull=False)
    by_entry = Counter(
        each for lineup in unmade.values_list("lineup", flat=True) for each in lineup
    )
    promised: Counter[int] = Counter()
    for entry, user in Entry.objects.filter(pk__in=list(by_entry)).values_list("pk", "user"):
        promised[user] += by_entry[entry]
    room = room_for(users.values())
    return {entry: room[user] - promised[user] for entry, user in users.items()}


def _pools(tournament: Tournament, users: _Users) -> tuple[list[list[int]], frozenset[int]]:
    drawn = iter(_seeded_random(tournament).sample(list(users), len(users)))
    sizes = pool_sizes(len(users), tournament.seats, tournament.pool_size)
    return [list(islice(drawn, size)) for size in sizes], frozenset()


def _draw_lots(tournament: Tournament, entries: list[int]) -> None:
    """Draws lots for ties, and stores them so that no table depends on the secret key."""
    order = _seeded_random(tournament, "lots").sample(entries, len(entries))
    Entry.objects.bulk_update([Entry(pk=pk, lot=lot) for lot, pk in enumerate(order, 1)], ["lot"])


def _divisions(tournament: Tournament, users: _Users) -> tuple[list[list[int]], frozenset[int]]:
    before, moved, playing = ladder(tournament, users)
    divisions = divide(before, moved, playing, tournament.seats, tournament.pool_size)
    entries = {user: entry for entry, user in users.items()}
    returning = frozenset(entries[user] for user in playing if user in moved)
    return [[entries[user] for user in division] for division in divisions], returning


def _apart(
    tournament: Tournament,
    pools: Sequence[Sequence[int]],
    users: _Users,
    settled: frozenset[int] = frozenset(),
) -> list[list[int]]:
    entries = {user: entry for entry, user in users.items()}
    blocks = Block.objects.filter(blocker__in=list(entries), blocked__in=list(entries))
    pairs = [
        (entries[a], entries[b]) for a, b in blocks.order_by("pk").values_list("blocker", "blocked")
    ]
    return keep_apart(pools, tournament.seats, pairs, _seeded_random(tournament), settled)


def _seeded_random(tournament: Tournament, purpose: str = "draw") -> random.Random:
    """Returns a generator that repeats at every try, and that no entrant can predict."""
    return random.Random(salted_hmac(purpose, tournament.pk, algorithm="sha256").digest())


def _write(tournament: Tournament, drawn: Sequence[Sequence[int]], after: int = 0) -> None:
    """Saves the pools and their fixtures. A pool that comes `after` others is their final."""
    pools = Pool.objects.bulk_create(
        Pool(tournament=tournament, number=number, is_final=after > 0, members=members)
        for number, members in enumerate(drawn, after + 1)
    )
    Fixture.objects.bulk_create(
        Fixture(pool=pool, number=number, lineup=[pool.members[each] for each in lineup])
        for pool in pools
        for number, lineup in enumerate(schedule(len(pool.members), tournament.seats), 1)
    )


class Ladder(NamedTuple):
    """Where a season's entrants stand, by the ids of users, since an entry is for one season."""

    before: list[list[int]]  # last season's divisions, best first
    moved: dict[int, int]  # as its tables and mails said
    playing: list[int]  # the highest rating first


def ladder(season: Tournament, users: Mapping[int, int]) -> Ladder:
    """Returns where the entrants stand. `users` maps each entry's id to its user's."""
    last = last_season(season)
    divisions = [division.rows for division in standings(last).pools] if last else []
    careers = Career.objects.filter(user__in=list(users.values()), rating__isnull=False)
    rated = careers.order_by("-rating", "user").values_list("user", flat=True)
    return Ladder(
        [[row.user_id for row in rows] for rows in divisions],
        {row.user_id: row.move for rows in divisions for row in rows},
        list(dict.fromkeys([*rated, *users.values()])),
    )

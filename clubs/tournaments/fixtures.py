"""Makes the games of a draw, each in a transaction of its own."""

import time
from dataclasses import replace

from django.db import connection
from django.utils import timezone

from clubs.locking import locked_tournament
from clubs.models import Entry, Fixture, Tournament
from clubs.tournaments import notices
from clubs.tournaments.queries import fixtures_of, stage_of
from games.engine.errors import Refusal
from games.lobby import arranged
from games.models.schedule import Slot, title_of
from games.models.setup import GameGroup, Setup
from languages.speaking import in_english


def make_games(tournament_id: str, seconds: float) -> bool:
    """Makes games for about `seconds`, from wherever it last stopped. True if some may be left."""
    if not Fixture.objects.filter(pool__tournament=tournament_id, game=None).exists():
        return False
    until, setup = time.monotonic() + seconds, _setup_of(Tournament.objects.get(pk=tournament_id))
    while True:
        began = time.monotonic()
        if not _make_next(tournament_id, setup):
            return False
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite has one writer and no queue, so a waiting move needs a gap to get in by.
            time.sleep(min(time.monotonic() - began, 1))
        if time.monotonic() >= until:
            return True


def drop_overdue(tournament: Tournament) -> None:
    """Drops a locked tournament's games that couldn't be made by their last day."""
    now, unmade = timezone.now(), fixtures_of(tournament).filter(game=None)
    if now >= tournament.ends_at:
        unmade.delete()
    if now >= tournament.pools_end_at and tournament.status == Tournament.Status.STARTING:
        unmade.delete()
        tournament.status = Tournament.Status.RUNNING
        tournament.save(update_fields=["status"])


def _setup_of(tournament: Tournament) -> Setup:
    """Builds the games' setup once, since reading a large map under the lock is too slow."""
    return Setup(
        private_messages=False,
        seats=tournament.seats,
        board=tournament.board,
        rules=tournament.rules,
        turn_time=tournament.turn_time,
        allows_absence=False,
    )


def _make_next(tournament_id: str, setup: Setup) -> bool:
    with locked_tournament(tournament_id) as tournament:
        unmade = list(fixtures_of(tournament).filter(game=None).select_related("pool")[:2])
        if tournament.is_over or not unmade:
            return False
        try:
            _make(tournament, unmade[0], setup)
        except Refusal as refusal:
            if refusal.code != "too_many_games":
                raise
            _do_without(tournament, unmade[0])
        if len(unmade) == 1:
            _all_are_made(tournament, unmade[0])
        return len(unmade) > 1


def _make(tournament: Tournament, fixture: Fixture, setup: Setup) -> None:
    entries = Entry.objects.select_related("user").in_bulk(fixture.lineup)
    players = [entries[each].user for each in fixture.lineup]
    pool = fixture.pool
    stage = stage_of(tournament, pool.is_final)
    slot = Slot(season=tournament.season, stage=stage, number=pool.number, game=fixture.number)
    with in_english():
        title = str(title_of(slot))
    audience = tournament.club.audience if tournament.club else ""
    fixture.game = arranged.start_game(
        tournament.organiser,
        players,
        replace(setup, title=title),
        GameGroup(tournament.group, tournament.name, tournament.get_absolute_url(), audience, slot),
        stops_at=tournament.ends_at if pool.is_final else tournament.pools_end_at,
    )
    fixture.save(update_fields=["game"])


def _do_without(tournament: Tournament, fixture: Fixture) -> None:
    """Drops a game, and the entrants in it who have reached the limit on games since the draw."""
    entries = tournament.entries.filter(pk__in=fixture.lineup, left_at=None)
    room = arranged.room_for(entries.values_list("user", flat=True))
    full = [user for user, games in room.items() if not games]
    entries.filter(user__in=full).update(left_at=timezone.now(), left_because=Entry.Left.NO_ROOM)
    notices.left_out(tournament, full)
    fixture.delete()


def _all_are_made(tournament: Tournament, last: Fixture) -> None:
    if last.pool.is_final:
        finalists = tournament.entries.filter(pk__in=last.pool.members, left_at=None)
        notices.final_started(tournament, list(finalists.values_list("user", flat=True)))
    else:
        tournament.status = Tournament.Status.RUNNING
        tournament.save(update_fields=["status"])
        notices.started(tournament)

"""A club of 24 plays two seasons on a fake clock. Its organiser fills in one form."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from clubs import club_changes
from clubs import members as clubs_members
from clubs.models import Tournament
from clubs.tournaments import tournament_changes
from clubs.tournaments.queries import next_season
from clubs.tournaments.standings import standings
from games.models import Game, GeneralNotice, Player
from games.models.setup import Setup
from games.play import moves
from games.play.autopilot import auto_turns
from games.players.erasure import delete_account
from games.store.table import load_table
from tests.support.games import make_user, sweep_now
from tests.support.tournaments import QUICK, people, run_job

START = datetime(2027, 3, 1, tzinfo=UTC)
TICK, DAY = timedelta(hours=8), timedelta(days=1)
SLOW, GONE = {"p01", "p08", "p13", "p20"}, {"p02", "p09", "p17"}
WITHDRAWS, DELETES, SKIPS = "p05", "p11", "p22"


class Members:
    """They look in by habit. How players are called to their turns is tested in tests/season."""

    def __init__(self, clock):
        self.clock, self.ticks = clock, 0

    def play(self, season):
        """Until it is over, which must be by the date that was promised before it began."""
        promised = season.ends_at
        self.clock.move_to(season.starts_at, tick=False)
        while not (season := run_job(season)).is_over:
            assert timezone.now() <= promised
            self._leave(season)
            self._move(season)
            self.ticks += 1
            self.clock.move_to(timezone.now() + TICK, tick=False)
            sweep_now()
        assert (season.status, season.ends_at) == ("finished", promised)
        return season

    def _leave(self, season):
        if season.season == 1 and timezone.now() == season.starts_at + DAY:
            tournament_changes.withdraw(season.pk, make_user(WITHDRAWS))
            delete_account(make_user(DELETES))

    def _move(self, season):
        """The slow come every 56 hours, which eats their reserve and costs them turns."""
        away = GONE | (SLOW if self.ticks % 7 else set())
        awaited = Player.objects.filter(
            game__group=season.group, game__status="running", game__autopilot=""
        ).filter(seat=F("game__seat"))
        for player in awaited.exclude(user__username__in=away).select_related("user"):
            table = load_table(player.game_id)
            turn = table.game.turn_seq
            while table.mover and table.game.turn_seq == turn:
                table = moves.move(
                    table.game.pk, player.user, table.game.seq, auto_turns.think(table)
                )


# In one transaction PostgreSQL could clear away no old row, and each move would read them all.
@pytest.mark.django_db(transaction=True)
def test_a_club_of_24_plays_two_seasons_by_itself(time_machine):
    time_machine.move_to(START, tick=False)
    organiser, members = make_user("olga"), people(24)
    club = club_changes.create(organiser, "Harbour")
    fewest_moves = QUICK["rules"].at_pace(1)._replace(round_limit=5)
    setup = Setup(seats=3, **{**QUICK, "rules": fewest_moves})
    terms = tournament_changes.Terms(name="League", setup=setup, pool_size=6, is_league=True)
    first = tournament_changes.create(organiser, terms, club)
    for user in members:
        clubs_members.join(club.pk, user, club.invite_key)
        tournament_changes.enter(first.pk, user)

    everyone = Members(time_machine)
    first = everyone.play(first)
    table = standings(first)
    assert [len(division.rows) for division in table.pools] == [6] * 4
    assert {row.name for row in table.overall[-2:]} == {WITHDRAWS, "Former player"}
    assert Counter(row.move for row in table.overall) == {1: 6, -1: 6, 0: 12}

    second, newcomers = next_season(first), [make_user(name) for name in ("new1", "new2")]
    for user in newcomers:
        clubs_members.join(club.pk, user, club.invite_key)
    stayers = [user for user in members if user.username not in {*GONE, DELETES, SKIPS}]
    for user in (*newcomers, *stayers):
        tournament_changes.enter(second.pk, user)
    second = everyone.play(second)

    divisions = {row.user_id: row.pool for row in standings(second).overall}
    assert len(divisions) == 21
    assert {divisions[user.pk] for user in newcomers} == {max(divisions.values())}
    for row in table.overall:
        assert divisions.get(row.user_id, 0) <= row.pool - row.move
    for season in (first, second):
        assert all(row.played == 3 for row in standings(season).overall)
        assert season.entries.filter(won=True).exists()
        told = GeneralNotice.objects.filter(occasion__startswith=season.group, user__in=stayers)
        heard = Counter(told.exclude(user__username=WITHDRAWS).values_list("user", flat=True))
        assert list(heard.values()) == [2] * (len(stayers) - 1), "of the start, and of the result"
    assert Game.objects.count() == 24 + 21
    assert not Game.objects.filter(cause="time_up").exists()
    missed = Player.objects.filter(missed_turns__gt=0).values_list("user__username", flat=True)
    assert set(missed) == SLOW | GONE
    assert Tournament.objects.get(season=3).status == "open"

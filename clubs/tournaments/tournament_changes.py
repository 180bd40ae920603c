"""Makes the changes that people ask for in a tournament. `stages` does the rest by itself."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import Limit
from clubs.access import is_member, is_organiser
from clubs.locking import locked_tournament
from clubs.models import Club, Entry, League, Tournament
from clubs.models.tournament import (
    LONGEST_WAIT,
    MAX_ENTRANTS,
    MAX_NAME_LENGTH,
    MAX_ORGANISED,
    MAX_POOL_SIZE,
    USUAL_WAIT,
)
from clubs.tournaments import dates, draw, fixtures, leavers, notices, seasons
from clubs.tournaments.queries import may_run, yet_to_confirm
from games.engine.board_format import board_to_json
from games.engine.errors import Refusal
from games.engine.rules import house_rules_to_json
from games.engine.setup import new_game
from games.lobby import arranged, seating
from games.models.setup import Setup
from games.store.refusals import clean_text
from languages.messages import Message

NEW_TOURNAMENTS = Limit(
    "new-tournaments",
    60,
    timedelta(hours=1),
    Message("You have made a lot of tournaments just now."),
)
_SECONDS_IN_A_REQUEST = 5
_Status = Tournament.Status


@dataclass(frozen=True, kw_only=True)
class Terms:
    name: str
    setup: Setup  # its seats, board, rules and turn_time
    starts_at: datetime | None = None
    pool_size: int | None = None
    has_final: bool = False
    is_league: bool = False


@transaction.atomic
def create(user: User, terms: Terms, club: Club | None = None) -> Tournament:
    _check_account(user)
    if club:
        club = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if not is_organiser(club, user):
            raise Refusal("not_organiser", "Only the club’s organisers can make its tournaments.")
        if club.closed_at:
            raise Refusal("closed", "This club is closed.")
    name, setup = _clean_name(terms.name), terms.setup
    _check_terms(terms)
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # racing requests count in turn
    if Tournament.objects.filter(organiser=user, ended_at=None).count() >= MAX_ORGANISED:
        raise Refusal(
            "too_many",
            Message(
                "You run {count} tournament, the most at one time.",
                "You run {count} tournaments, the most at one time.",
                count=MAX_ORGANISED,
            ),
        )
    NEW_TOURNAMENTS.spend(user.pk)
    tournament = Tournament(
        name=name,
        organiser=user,
        club=club,
        league=League.objects.create() if terms.is_league else None,
        season=int(terms.is_league),
        seats=setup.seats,
        map_data=board_to_json(setup.board),
        map_name=setup.board.name,
        house_rules=house_rules_to_json(setup.rules),
        rules_version=setup.rules.version,
        turn_time=setup.turn_time,
        pool_size=terms.pool_size,
        has_final=terms.has_final and not terms.is_league,
    )
    dates.set_dates(tournament, terms.starts_at or timezone.now() + USUAL_WAIT)
    tournament.save(force_insert=True)
    notices.opened(tournament)
    return tournament


def enter(tournament_id: str, user: User) -> Tournament:
    """Enters the user, unless they are in. It also confirms a place in a league's next season."""
    with locked_tournament(tournament_id) as tournament:
        _check_visible(tournament, user)
        if tournament.entries.filter(user=user, left_at=None).exists():
            return tournament
        _check_account(user)
        _check_open(tournament)
        if tournament.entries.count() >= MAX_ENTRANTS:
            raise Refusal(
                "full",
                Message(
                    "This tournament is full: it has {count} player.",
                    "This tournament is full: it has {count} players.",
                    count=MAX_ENTRANTS,
                ),
            )
        if arranged.room_for([user.pk])[user.pk] < tournament.seats:
            raise Refusal(
                "too_many_games",
                Message(
                    "This tournament would put you in more than {count} game at one time.",
                    "This tournament would put you in more than {count} games at one time.",
                    count=seating.MAX_GAMES_A_USER,
                ),
            )
        tournament.entries.create(user=user)
    return tournament


def withdraw(tournament_id: str, user: User, *, may_resign: bool = True) -> Tournament:
    """Withdraws the user. After the start, they resign their games and come last."""
    with locked_tournament(tournament_id) as tournament:
        _check_visible(tournament, user)
        if not may_resign and tournament.status != _Status.OPEN:
            raise Refusal("started", "It is too late to change your entry, so nothing was changed.")
        if tournament.is_over:
            raise Refusal("over", "This tournament is over.")
        leavers.take_out(user, Tournament.objects.filter(pk=tournament.pk), Entry.Left.WITHDREW)
    leavers.resign_their_games(tournament)
    return tournament


def start(tournament_id: str, user: User) -> Tournament:
    """Starts it early. What one request has no time for, the background job finishes."""
    with locked_tournament(tournament_id) as tournament:
        _check_runs(tournament, user)
        if tournament.status == _Status.CANCELLED:
            _check_open(tournament)
        if tournament.status == _Status.OPEN:
            _start_early(tournament)
    fixtures.make_games(tournament_id, _SECONDS_IN_A_REQUEST)
    tournament.refresh_from_db()
    return tournament


def cancel(tournament_id: str, user: User) -> Tournament:
    """Cancels a tournament that hasn't started, and ends its league."""
    with locked_tournament(tournament_id) as tournament:
        _check_runs(tournament, user)
        if tournament.status != _Status.CANCELLED:
            _check_open(tournament)
            seasons.call_off(tournament, Tournament.CalledOff.ORGANISER)
    return tournament


def stop_league(tournament_id: str, user: User) -> Tournament:
    """Makes the season that is open or under way the league's last."""
    with locked_tournament(tournament_id) as tournament:
        _check_runs(tournament, user)
        if tournament.league is None:
            raise Refusal("no_league", "This tournament isn’t part of a league.")
        seasons.stop(tournament)
    return tournament


def call_off(tournament_id: str, because: Tournament.CalledOff) -> None:
    """Cancels a tournament for staff or a closing club. The background job stops its games."""
    with locked_tournament(tournament_id) as tournament:
        if not tournament.is_over:
            seasons.call_off(tournament, because)


def rename(tournament_id: str, name: str) -> None:
    """Renames a tournament, and every season of its league, for staff."""
    tournament = Tournament.objects.get(pk=tournament_id)
    for each in tournament.league.seasons.all() if tournament.league else [tournament]:
        each.name = _clean_name(name)
        each.save(update_fields=["name"])
        arranged.relabel(each.group, each.name)


def close_with_club(club: Club, **_: object) -> None:
    """Calls off the club's tournaments, including any season that opens meanwhile."""
    while live := club.tournaments.filter(ended_at=None).only("club").order_by("pk").first():
        call_off(live.pk, Tournament.CalledOff.CLUB_CLOSED)


def _start_early(tournament: Tournament) -> None:
    if timezone.now() < tournament.starts_at and yet_to_confirm(tournament).exists():
        raise Refusal(
            "unconfirmed_players",
            "Some of last season’s players haven’t confirmed yet. They have until its start date.",
        )
    if not draw.draw_pools(tournament):
        raise Refusal(
            "too_few",
            # Translators: "It" is a tournament.
            Message(
                "It needs at least {count} player to start.",
                "It needs at least {count} players to start.",
                count=tournament.seats,
            ),
        )


def _clean_name(name: str) -> str:
    if cleaned := " ".join(clean_text(name, Message("A name"), MAX_NAME_LENGTH).split()):
        return cleaned
    raise Refusal("no_name", "A tournament needs a name.")


def _check_terms(terms: Terms) -> None:
    setup, now = terms.setup, timezone.now()
    if setup.bots:
        raise Refusal("bots", "A tournament’s games have no bots.")
    if setup.seats not in MAX_POOL_SIZE:
        raise Refusal("seats", "A game has 2 to 4 players.")
    seating.check_setup(setup)
    new_game(setup.board, setup.seats, setup.rules)  # refuses a map that doesn't suit the table
    most = MAX_POOL_SIZE[setup.seats]
    if terms.pool_size is not None and not setup.seats <= terms.pool_size <= most:
        raise Refusal(
            "pool_size",
            "With {seats} in each game, a pool has {seats} to {most} players.",
            seats=setup.seats,
            most=most,
        )
    if terms.starts_at and not now < terms.starts_at <= now + LONGEST_WAIT:
        raise Refusal(
            "starts_at",
            Message(
                "The start must be within the next {count} day.",
                "The start must be within the next {count} days.",
                count=LONGEST_WAIT.days,
            ),
        )


def _check_account(user: User) -> None:
    if user.awaits_confirmation:
        raise Refusal("guest", "Confirm your email address first. Use the link that we sent you.")
    if user.is_guest:
        raise Refusal("guest", "Tournaments are for people with an account. Sign up first.")


def _check_visible(tournament: Tournament, user: User) -> None:
    if tournament.club and not is_member(tournament.club, user):
        raise Tournament.DoesNotExist


def _check_runs(tournament: Tournament, user: User) -> None:
    _check_visible(tournament, user)
    if not may_run(tournament, user):
        raise Refusal("not_organiser", "Only its organiser can do that.")


def _check_open(tournament: Tournament) -> None:
    if tournament.status == _Status.CANCELLED:
        raise Refusal("not_open", "This tournament was cancelled.")
    if tournament.status != _Status.OPEN:
        raise Refusal("not_open", "This tournament has already started.")

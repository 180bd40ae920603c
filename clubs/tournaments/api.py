"""Has the API's routes for making, entering, starting and reading tournaments."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from ninja import Router
from ninja import Status as Reply

from accounts.models import User
from accounts.text_direction import plain
from clubs.access import visible_clubs
from clubs.models import Club, Tournament
from clubs.tournaments import api_schemas, tournament_changes
from clubs.tournaments.queries import game_ids, next_season, visible_tournaments
from clubs.tournaments.standings import standings
from games.api.auth import caller
from games.api.errors import Denied
from games.api.lobby import board_asked_for, turn_time
from games.api.schemas import or_error
from games.engine.errors import Refusal
from games.engine.rules import new_games_rules
from games.models.setup import Setup

router = Router(tags=["Tournaments"])

_TOURNAMENT = or_error(api_schemas.Tournament)


@router.post("/tournaments", response=or_error(api_schemas.Tournament, 201))
def create_tournament(
    request: HttpRequest, body: api_schemas.NewTournament
) -> Reply[api_schemas.Tournament]:
    """You organise it, and aren't entered."""
    user = caller(request)
    club = None if body.club is None else _club(body.club, user)
    setup = Setup(
        seats=body.seats,
        bots=tuple(body.bots or ()),
        rules=new_games_rules(body.house_rules),
        turn_time=turn_time(body.turn_hours),
        board=board_asked_for(body.map, user),
    )
    terms = tournament_changes.Terms(
        name=body.name,
        setup=setup,
        starts_at=body.starts_at,
        pool_size=body.pool_size,
        has_final=body.final,
        is_league=body.league,
    )
    with _with_statuses():
        return Reply(201, _reply(tournament_changes.create(user, terms, club)))


@router.get("/tournaments/{tournament_id}", response=_TOURNAMENT)
def read_tournament(request: HttpRequest, tournament_id: str) -> api_schemas.Tournament:
    with _with_statuses():
        return _reply(_visible(request, tournament_id))


@router.post("/tournaments/{tournament_id}/join", response=_TOURNAMENT)
def join_tournament(request: HttpRequest, tournament_id: str) -> api_schemas.Tournament:
    """Joining twice is joining once."""
    with _with_statuses():
        return _reply(
            tournament_changes.enter(_visible(request, tournament_id).pk, caller(request))
        )


@router.post("/tournaments/{tournament_id}/withdraw", response=_TOURNAMENT)
def withdraw_from_tournament(request: HttpRequest, tournament_id: str) -> api_schemas.Tournament:
    """After the start, you resign all its games and are placed last."""
    with _with_statuses():
        return _reply(
            tournament_changes.withdraw(_visible(request, tournament_id).pk, caller(request))
        )


@router.post("/tournaments/{tournament_id}/start", response=_TOURNAMENT)
def start_tournament(request: HttpRequest, tournament_id: str) -> api_schemas.Tournament:
    """Early, and only by its organiser. A large one stays `open` until all its games exist."""
    with _with_statuses():
        return _reply(
            tournament_changes.start(_visible(request, tournament_id).pk, caller(request))
        )


@contextmanager
def _with_statuses() -> Iterator[None]:
    try:
        yield
    except Tournament.DoesNotExist:
        raise Denied(404, "no_such_tournament", "There is no such tournament.") from None
    except Refusal as refusal:
        if refusal.code != "not_organiser":
            raise
        raise Denied(403, refusal.code, refusal.message) from None


def _visible(request: HttpRequest, tournament_id: str) -> Tournament:
    return visible_tournaments(caller(request)).get(pk=tournament_id)


def _club(club_id: str, user: User) -> Club:
    if club_id.isalnum() and (club := visible_clubs(user).filter(pk=club_id).first()):
        return club
    raise Denied(404, "no_such_club", "There is no such club.")


def _reply(tournament: Tournament) -> api_schemas.Tournament:
    is_running = tournament.status == Tournament.Status.RUNNING
    following = next_season(tournament)
    return api_schemas.Tournament(
        id=tournament.pk,
        name=tournament.title,
        status="finished" if tournament.is_over else "running" if is_running else "open",
        called_off_because=tournament.called_off_because or None,
        club=tournament.club_id,
        seats=tournament.seats,
        house_rules=tournament.house_rules,
        starts_at=tournament.starts_at,
        ends_at=tournament.ends_at,
        next_season=following.pk if following else None,
        games=game_ids(tournament),
        standings=[
            api_schemas.Standing(
                name=plain(row.name),
                points=row.points,
                place=row.place,
                pool=row.pool or None,
                played=row.played,
                wins=row.wins,
                tie_break=row.tie_break,
                left_because=row.left or None,
            )
            for row in standings(tournament).overall
        ],
    )

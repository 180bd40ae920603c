"""Shows the tournaments' pages: the lists, a new one, a single one, and its results as CSV."""

import codecs
from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.links import site_link
from accounts.rate_limits import RateLimited
from clubs.guards import Visit, members_page, organisers_page
from clubs.models import Club, Entry, Tournament
from clubs.tournaments import tournament_changes
from clubs.tournaments.forms import DatesForm, TournamentForm
from clubs.tournaments.pools.points import POINTS
from clubs.tournaments.queries import (
    entry_of,
    for_listing,
    for_the_site,
    last_season,
    may_run,
    visible_tournaments,
    yet_to_confirm,
)
from clubs.tournaments.standings import PoolTable, Row, Standings, cross_table, standings
from games.engine.errors import Refusal
from games.engine.rule_differences import rule_differences
from games.engine.rules import PACES
from games.history.downloads import csv_lines
from games.lobby.maps import maps_offered
from languages.formats import listed
from languages.messages import Message, t
from languages.speaking import in_english

_A_PAGE = 50
_TOURNAMENTS_A_PAGE = 20
_POOLS_AT_ONCE = 5
_WINNERS_NAMED = 5
_CSV_COLUMNS = (
    *("stage", "place", "name", "points", "wins", "tie_break", "played", "games"),
    *("left_because", "game_results"),
)
_ACTIONS: dict[str, tuple[Callable[..., Tournament], Message]] = {
    "enter": (tournament_changes.enter, Message("You are in. We will tell you when it starts.")),
    "withdraw": (tournament_changes.withdraw, Message("You have withdrawn.")),
    # This button is drawn before the start, so it asked nothing and must resign nothing.
    "unenter": (
        partial(tournament_changes.withdraw, may_resign=False),
        Message("You have withdrawn."),
    ),
    # Translators: "It" is a tournament.
    "start": (tournament_changes.start, Message("It has started.")),
    "cancel": (
        tournament_changes.cancel,
        Message("It is cancelled. We have told everyone who entered."),
    ),
    "stop_league": (tournament_changes.stop_league, Message("There will be no new season.")),
}


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, tournament_id: str) -> HttpResponseBase:
    """Shows a tournament. A hidden one and a missing one give the same answer."""
    found = visible_tournaments(request.user).select_related("club", "league", "organiser")
    if (tournament := found.filter(pk=tournament_id).first()) is None:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        raise Http404("There is no such tournament.")
    if request.method == "POST":
        return _act(request, tournament)
    table = standings(tournament)
    me = next((row for row in table.overall if row.user_id == request.user.pk), None)
    pools = [table.final, *table.pools] if table.final else table.pools
    shown = _shown(pools, table, me, request.GET.get("pool", ""))
    context = {
        "tournament": tournament,
        "standings": table,
        "me": me,
        "pools": pools,
        "tables": [cross_table(pool) for pool in shown],
        "has_stopped_games": any(game.was_stopped for pool in shown for game in pool.games),
        "has_void_games": any(game.is_void for pool in shown for game in pool.games),
        "has_lots": any(row.by_lot for pool in shown for row in pool.rows),
        "has_moves": any(row.move for pool in shown for row in pool.rows),
        "my_division": _division_of(me, table) if tournament.league else None,
        "drawn": sum(row.pool > 0 for row in table.overall),
        "has_overall": len(pools) > (_POOLS_AT_ONCE if tournament.league else 1),
        "page": Paginator(table.overall, _A_PAGE).get_page(request.GET.get("page")),
        "may_run": may_run(tournament, request.user),
        "points": POINTS[tournament.seats],
        "winners": _named(table.winners),
        "pace": PACES[tournament.rules.rolls],
        "house_rules": rule_differences(tournament.rules),
        "link": site_link("tournament", tournament.pk),
        **_league(request, tournament),
    }
    return render(request, "clubs/tournaments/page.html", context)


@account_required
def _act(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    action = request.POST.get("do", "")
    try:
        if action not in _ACTIONS:
            raise Refusal("no_deed", "Choose one of the page’s buttons.")
        act, done = _ACTIONS[action]
        act(tournament.pk, signed_in_user(request))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    except Tournament.DoesNotExist:  # they left its club in that moment
        raise Http404("There is no such tournament.") from None
    else:
        messages.success(request, str(done))
    return redirect(tournament)


def _shown(pools: list[PoolTable], table: Standings, me: Row | None, asked: str) -> list[PoolTable]:
    """Picks the pools to show. Of many, it is that asked for, the final, or the reader's own."""
    if len(pools) <= _POOLS_AT_ONCE:
        return pools
    by_number = {str(pool.number): pool for pool in pools}
    own = by_number.get(str(me.pool)) if me else None
    return [by_number.get(asked) or table.final or own or pools[0]]


def _named(winners: list[Row]) -> str:
    names = [row.name for row in winners[:_WINNERS_NAMED]]
    if others := len(winners) - len(names):
        # Translators: ends a list of names.
        names.append(t("{count} other", "{count} others", count=others))
    return listed(names)


def _division_of(me: Row | None, table: Standings) -> tuple[int, int] | None:
    """Returns the number of the reader's division and their place, where there are several."""
    if me is None or len(table.pools) < 2:
        return None
    rows = (row for pool in table.pools for row in pool.rows)
    return next(((row.pool, row.place) for row in rows if row.entry_id == me.entry_id), None)


def _league(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    if tournament.league is None:
        return {}
    seasons = list(tournament.league.seasons.defer("map_data").order_by("season"))
    latest = seasons[-1]
    is_open = latest.status == Tournament.Status.OPEN
    before = last_season(latest) if is_open else None
    played = entry_of(before, request.user) if before else None
    later = [each for each in seasons if each.season > tournament.season]
    is_followed = any(each.status != Tournament.Status.CANCELLED for each in later)
    return {
        "shows_moves": not tournament.is_over
        or (tournament.status == Tournament.Status.FINISHED and is_followed),
        "awaits_players": is_open and yet_to_confirm(latest).exists(),
        "seasons": seasons,
        "latest": latest,
        "is_returning": played and played.left_because != Entry.Left.NO_ROOM,
        "has_confirmed": bool(entry_of(latest, request.user)),
    }


@never_cache
@require_safe
def of_site(request: HttpRequest) -> HttpResponse:
    page = _page(request, for_the_site(request.user))
    return render(request, "clubs/tournaments/list.html", {"page": page})


@require_safe
@members_page
def of_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = _page(request, visit.club.tournaments.all())
    return visit.render(request, "tournaments/of_club", page=page)


def _page(request: HttpRequest, tournaments: QuerySet[Tournament]) -> "Page[Tournament]":
    held = tournaments.exclude(status=Tournament.Status.CANCELLED)
    return Paginator(for_listing(held, request.user), _TOURNAMENTS_A_PAGE).get_page(
        request.GET.get("page")
    )


@require_safe
def results_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Sends as CSV the overall table, then each pool's and the final's."""
    tournament = get_object_or_404(visible_tournaments(request.user), pk=tournament_id)
    with in_english():
        found = standings(tournament)
    tables = [table for table in (*found.pools, found.final) if table]
    rows = [_csv_row("Overall", row) for row in found.overall]
    rows += [_csv_row(table.name, row) for table in tables for row in table.rows]
    name = content_disposition_header(True, f"tournament-{tournament.pk}.csv") or ""
    return HttpResponse(
        codecs.BOM_UTF8 + csv_lines([_CSV_COLUMNS, *rows]),
        "text/csv; charset=utf-8",
        headers={"Content-Disposition": name, "Cache-Control": "private, no-store"},
    )


def _csv_row(stage: str, row: Row) -> tuple[object, ...]:
    places = " ".join(f"{cell.game_id}:{cell.place}" for cell in row.cells if cell and cell.place)
    figures = (row.points, row.wins, row.tie_break, row.played, row.games)
    return stage, row.place, row.name, *figures, row.left, places


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def for_site(request: HttpRequest) -> HttpResponse:
    return _form_page(request, None)


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_page
def for_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _form_page(request, visit.club)


@require_safe
@account_required
def dates(request: HttpRequest) -> HttpResponse:
    forecast = DatesForm(request.GET, maps=maps_offered(request))
    return render(request, "clubs/tournaments/_forecast.html", {"forecast": forecast})


def _form_page(request: HttpRequest, club: Club | None) -> HttpResponse:
    user = signed_in_user(request)
    maps = maps_offered(request)
    asked = maps.get(request.GET.get("map", ""))
    initial = {"map": asked.key, "seats": asked.usual_seats} if asked else {}
    form = TournamentForm(request.POST or None, maps=maps, initial=initial)
    if "forecast" in request.POST:  # the button that stands in for the script
        form.fields["name"].required = False
    elif form.is_valid():
        try:
            return redirect(tournament_changes.create(user, _terms(form), club))
        except (Refusal, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "forecast": form.forecast, "club": club}
    return render(request, "clubs/tournaments/new.html", context)


def _terms(form: TournamentForm) -> tournament_changes.Terms:
    data = form.cleaned_data
    return tournament_changes.Terms(
        name=data["name"],
        setup=form.setup,
        starts_at=data["starts_at"],
        pool_size=data["pool_size"],
        has_final=data["kind"] == "final",
        is_league=data["kind"] == "league",
    )

"""Shows the list of clubs, and the pages that a club's members and visitors use."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.links import site_link
from clubs import joining_views
from clubs.access import clubs_of
from clubs.guards import Visit, club_page, members_page
from clubs.models import Club, Removal
from clubs.results import results_of
from games.history.listing import listed_games
from games.lobby.arranged import games_of
from games.lobby.lists import joinable_games, listings
from games.models import Game, Status

_A_PAGE = 20
_RUNNING_SHOWN = 6
_REMOVAL_SHOWN_FOR = timedelta(days=14)


@never_cache
@require_safe
def club_list(request: HttpRequest) -> HttpResponse:
    mine = clubs_of(request.user).values("pk")
    listed = _with_sizes(Club.objects.filter(is_listed=True, closed_at=None).exclude(pk__in=mine))
    lately = timezone.now() - _REMOVAL_SHOWN_FOR
    removals = Removal.objects.filter(user=request.user.pk or 0, at__gt=lately)
    context = {
        "mine": _with_sizes(Club.objects.filter(pk__in=mine)).order_by("name"),
        "page": Paginator(listed, _A_PAGE).get_page(request.GET.get("page")),
        "removals": removals.select_related("club"),
    }
    return render(request, "clubs/list.html", context)


@require_safe
def home(request: HttpRequest, club_id: str) -> HttpResponseBase:
    """Shows the club's page, or with a key the page for joining it."""
    if "key" in request.GET:
        return joining_views.join(request, club_id)
    return _home(request, club_id)


@club_page
def _home(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user_id = visit.club, request.user.pk
    if not visit.me:
        return visit.render(request, "outside", **joining_views.form_context(request, club))
    gathering = Game.objects.filter(group=club.audience, status=Status.OPEN)
    joinable = joinable_games(gathering, user_id).values("pk")
    running = games_of(club.audience).filter(status=Status.RUNNING)
    return visit.render(
        request,
        "home",
        link=f"{site_link('club', club.pk)}?key={club.invite_key}",
        size=club.memberships.count(),
        gathering=listings(gathering.order_by("created_at"), user_id),
        unjoinable=set(gathering.exclude(pk__in=joinable).values_list("pk", flat=True)),
        running=listings(running[:_RUNNING_SHOWN], user_id),
        running_count=running.count(),
    )


@require_safe
@club_page
def results(request: HttpRequest, visit: Visit) -> HttpResponse:
    return visit.render(request, "results", lines=results_of(visit.club))


@require_safe
@members_page
def history(request: HttpRequest, visit: Visit) -> HttpResponse:
    games, number = games_of(visit.club.audience), request.GET.get("page")
    if request.GET.get("show") == "running":
        page = Paginator(games.filter(status=Status.RUNNING), _A_PAGE).get_page(number)
        return visit.render(request, "running", page=page, running=listings(page, request.user.pk))
    ended = games.exclude(ended_at=None).order_by("-ended_at", "pk").values_list("pk", flat=True)
    ids = Paginator(ended, _A_PAGE).get_page(number)
    return visit.render(request, "history", page=ids, games=listed_games(list(ids)))


def _with_sizes(clubs: QuerySet[Club]) -> QuerySet[Club]:
    return clubs.annotate(size=Count("memberships")).order_by("-size", "created_at")

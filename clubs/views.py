"""Shows the list of clubs, and the pages that a club's members and visitors use."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Case, Count, QuerySet, When
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import newcomers, sign_up
from accounts.guests import signed_in_user
from accounts.links import site_link
from accounts.models import User
from clubs import members, tables
from clubs.access import clubs_of, is_kept_out, is_link, is_member, may_join_by
from clubs.forms import ActionForm, TableForm
from clubs.guards import Visit, club_page, members_page
from clubs.models import Club, Removal
from clubs.results import results_of, with_users
from games.engine.cards import RESOURCES
from games.engine.errors import Refusal
from games.history.listing import listed_games
from games.lobby.arranged import games_of
from games.lobby.lists import joinable_games, listings
from games.lobby.maps import choice_of, maps_for
from games.lobby.new_game_views import preview_context
from games.models import Game, Status
from languages.messages import t

_A_PAGE = 20
_RESULTS_A_PAGE = 25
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
        return join(request, club_id)
    return _home(request, club_id)


@club_page
def _home(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user_id = visit.club, request.user.pk
    if not visit.me:
        return visit.render(request, "outside", **form_context(request, club))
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
    lines = results_of(visit.club)
    page = Paginator(lines, _RESULTS_A_PAGE).get_page(request.GET.get("page"))
    shown = {line.user_id for line in page} | {request.user.pk}  # the reader is on every page
    rows = with_users([line for line in lines if line.user_id in shown])
    return visit.render(request, "results", page=page, rows=rows)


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


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    key = request.POST.get("key") or request.GET.get("key", "")
    club = Club.objects.filter(pk=club_id).first()
    if club and is_member(club, request.user):
        return redirect(club)
    if club is None or not may_join_by(club, key):
        return render(request, "clubs/old_link.html", {"club_id": club_id}, status=404)
    if is_link(club, key) and not newcomers.is_known(request):
        sign_up.admit(request)
    context = form_context(request, club, key)
    if request.method == "POST":
        try:
            if newcomers.is_known(request):
                members.join(club_id, signed_in_user(request), key)
            elif (form := context["newcomer"]) is None:
                return redirect_to_login(context["here"])
            elif not form.admit(lambda guest: members.join(club_id, guest, key)):
                return render(request, "clubs/join.html", context)
        except Refusal as refusal:
            return render(request, "clubs/join.html", context | {"refusal": refusal.message})
        messages.success(request, t("Welcome to {club}.", club=club.display_name))
        return redirect(club)
    return render(request, "clubs/join.html", context)


def form_context(request: HttpRequest, club: Club, key: str = "") -> dict[str, Any]:
    typed = request.POST if request.method == "POST" else None
    is_welcome = newcomers.is_welcome(request)
    return {
        "club": club,
        "size": club.memberships.count(),
        "key": key,
        "here": reverse("club", args=[club.pk], query={"key": key} if key else None),
        "is_known": newcomers.is_known(request),
        "is_kept_out": is_kept_out(club, request.user),
        "newcomer": newcomers.NewcomerForm(request, typed) if is_welcome else None,
    }


@require_POST
@members_page
def leave(request: HttpRequest, visit: Visit) -> HttpResponse:
    members.leave(visit.club.pk, signed_in_user(request))
    messages.success(request, t("You have left {club}.", club=visit.club.display_name))
    return redirect("clubs")


@require_http_methods(["GET", "HEAD", "POST"])
@members_page
def new_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user = visit.club, signed_in_user(request)
    maps = maps_for(user.pk)
    initial: dict[str, object] = {"players": [user.pk]}
    if asked := maps.get(request.GET.get("map", "")):
        initial |= {"map": asked.key, "seats": asked.usual_seats}
    # A guest can't be invited, since no mail reaches them.
    members = User.objects.filter(memberships__club=club, is_guest=False, is_active=True)
    # The organiser is ticked at first, so must not be out of sight down a long list.
    members = members.order_by(Case(When(pk=user.pk, then=0), default=1), Lower("username"))
    form = TableForm(
        request.POST if request.method == "POST" else None,
        maps=maps,
        initial=initial,
        members=members if visit.is_organiser else None,
    )
    if form.is_valid():
        players = list(form.cleaned_data.get("players", [user]))
        try:
            return redirect("game", tables.open_table(club.pk, user, form.setup, players).pk)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return visit.render(
        request, "new_table", form=form, resources=RESOURCES, **preview_context(form)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@members_page
def maps(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user = visit.club, signed_in_user(request)
    if request.method == "POST":
        form = ActionForm(request.POST)
        data = form.cleaned_data if form.is_valid() else {}
        match data.get("do"), data.get("target"):
            case "share", int(target):
                tables.share_edition(club.pk, user, target)
                messages.success(request, t("Every member can now play this edition."))
            case "unshare", int(target):
                tables.unshare_edition(club.pk, user, target)
                messages.success(request, t("The edition is no longer shared. Games on it go on."))
            case _:
                raise Refusal("no_such_map", "Choose an edition.")
        return redirect("club_maps", club.pk)
    shared = club.editions.select_related("edition__owner").order_by("-pk")
    own = user.editions.exclude(pk__in=club.editions.values("edition")).order_by("-pk")
    return visit.render(
        request,
        "maps",
        shared=[(choice_of(each.edition), each.edition.owner) for each in shared],
        own=own.values_list("pk", "copy__name"),
    )

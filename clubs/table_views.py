"""Shows the pages for opening a table in a club, and sharing a map with it."""

from django.contrib import messages
from django.db.models import Case, When
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from accounts.guests import signed_in_user
from accounts.models import User
from clubs import tables
from clubs.forms import ActionForm, TableForm
from clubs.guards import Visit, members_page
from games.engine.cards import RESOURCES
from games.engine.errors import Refusal
from games.lobby.map_queries import choice_of, maps_for
from games.lobby.new_game_views import preview_context


@require_http_methods(["GET", "HEAD", "POST"])
@members_page
def new_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    club, user = visit.club, signed_in_user(request)
    maps = maps_for(user.pk)
    initial: dict[str, object] = {"players": [user.pk]}
    if asked := maps.get(request.GET.get("map", "")):
        initial |= {"map": asked.key, "seats": min(asked.suits)}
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
                tables.share_map(club.pk, user, target)
                messages.success(request, "Every member can now play on it.")
            case "unshare", int(target):
                tables.unshare_map(club.pk, user, target)
                messages.success(request, "The map is no longer shared. Games on it go on.")
            case _:
                raise Refusal("no_such_map", "Choose a map.")
        return redirect("club_maps", club.pk)
    shared = club.maps.select_related("upload__owner").order_by("-pk")
    own = user.maps.exclude(pk__in=club.maps.values("upload")).order_by("-pk")
    return visit.render(
        request,
        "maps",
        shared=[(choice_of(each.upload, user.pk), each.upload.owner) for each in shared],
        own=own.values_list("pk", "copy__name"),
    )

"""The editor's page, and the three things that its scripts ask for."""

import random
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.rate_limits import Limit
from games.drawing.layout import DRAWN_SIDES, DRAWN_SPACING
from games.editions.access import own_edition_or_404
from games.editions.editor import drawings
from games.engine import board_format
from games.engine.errors import Refusal
from games.engine.fields import read_word
from games.engine.setup import SEAT_COUNTS
from games.engine.terms import term
from games.lobby.maps import map_for, maps_for
from games.maps.drafts import MAX_LANES
from games.maps.generator import ISLANDS_EACH, symmetric_map
from games.maps.island_names import ISLAND_NAMES
from games.maps.reading import MAX_MAP_BYTES
from games.models import Edition
from games.store.refusals import spend_or_refuse
from languages.messages import Message
from web.double_submit import safe_to_repeat
from web.request_limits import MEGABYTE, accepts_upload

REQUESTS = Limit(
    "editor", 200, timedelta(minutes=1), Message("You are drawing very fast."), per_process=True
)
_SIZES = {
    "small": Message("Small", context="size of a map"),
    "medium": Message("Medium", context="size of a map"),
    "large": Message("Large", context="size of a map"),
}
_LIMITS = {
    "islands": board_format.MAX_ISLANDS,
    "lanes": MAX_LANES,
    "coastPoints": board_format.MAX_COAST_POINTS,
    "allCoastPoints": board_format.MAX_COAST_POINTS_IN_A_MAP,
    "bendPoints": board_format.MAX_BEND_POINTS,
    "leastSide": drawings.LEAST_SIDE,
    "mostSide": drawings.MOST_SIDE,
}


def _refuses_in_json(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A refusal is an ordinary answer here, which the page shows beside the drawing."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any) -> HttpResponse:
        try:
            spend_or_refuse(REQUESTS, signed_in_user(request))
            return view(request, *args)
        except Refusal as refusal:
            return JsonResponse({"error": refusal.message, "code": refusal.code})

    return answer


@accepts_upload(megabytes=MAX_MAP_BYTES // MEGABYTE)
@csp_update({"img-src": ["blob:"]})  # for the photo to trace
@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def editor(request: HttpRequest, edition_id: int | None = None) -> HttpResponse:
    edition = None if edition_id is None else own_edition_or_404(request, edition_id)
    if request.method == "POST":
        return _save(request, edition)
    user_id = signed_in_user(request).pk
    source = None if edition else map_for(user_id, request.GET.get("map", ""))
    board = edition.board if edition else source and source.board
    context = {
        "editor": {
            "map": drawings.drawing_of(board) if board else drawings.blank(),
            "base": edition.copy_id if edition else "",
            "draftKey": f"{request.path} {user_id} {source.key if source else ''}".strip(),
            "checkUrl": reverse("check_drawing"),
            "startUrl": reverse("start_drawing"),
            "newUrl": reverse("new_edition"),
            "names": ISLAND_NAMES,
            "resources": {resource: term(resource) for resource in ISLAND_NAMES},
            "limits": _LIMITS,
            "artwork": {"spacing": DRAWN_SPACING, "sides": DRAWN_SIDES},
        },
        "way_back": reverse("edition", args=[edition.pk]) if edition else reverse("editions"),
        "choices": maps_for(user_id).values(),
        "seat_counts": SEAT_COUNTS,
        "sizes": _SIZES,
        "longest_name": board_format.MAX_NAME_LENGTH,
    }
    return render(request, "games/editions/editor/editor.html", context)


@_refuses_in_json
def _save(request: HttpRequest, edition: Edition | None) -> HttpResponse:
    text, base = request.POST.get("map", ""), request.POST.get("base", "")
    try:
        if edition is None or "as_new" in request.POST:
            saved = drawings.save_as_new(signed_in_user(request), text, like=edition)
        else:
            saved = drawings.save(signed_in_user(request), edition, text, base)
    except drawings.NewerSave as newer:
        return JsonResponse({"error": newer.message, "code": newer.code, "base": newer.digest})
    return redirect("edition", saved.pk)


@safe_to_repeat
@accepts_upload(megabytes=MAX_MAP_BYTES // MEGABYTE)
@require_POST
@account_required
@_refuses_in_json
def check(request: HttpRequest) -> HttpResponse:
    return JsonResponse(drawings.verdict_on(request.POST.get("map", "")))


@require_safe
@account_required
@_refuses_in_json
def start(request: HttpRequest) -> HttpResponse:
    """A drawing to start from: a fair one for some `players`, or a `map`, or else empty sea."""
    if "players" in request.GET:
        players = read_word(
            request.GET["players"], Message("The players"), [str(n) for n in SEAT_COUNTS]
        )
        size = read_word(request.GET.get("size"), Message("The size"), ISLANDS_EACH)
        board = symmetric_map(int(players), size, random.Random())
        return JsonResponse({"map": drawings.drawing_of(board)})
    if not (key := request.GET.get("map")):
        return JsonResponse({"map": drawings.blank()})
    if not (choice := map_for(signed_in_user(request).pk, key)):
        raise Refusal("no_such_map", "That map is no longer there.")
    return JsonResponse({"map": drawings.drawing_of(choice.board)})

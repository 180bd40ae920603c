"""The pages that list, show, upload, download and remove maps."""

from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import signed_in_user
from accounts.models import User
from accounts.rate_limits import RateLimited
from accounts.text_direction import isolated
from games.engine.board_format import MAX_ISLANDS, board_to_json
from games.engine.errors import Refusal
from games.lobby import maps
from games.lobby.forms import MapUploadForm
from games.lobby.maps import MapChoice, map_for, maps_for
from games.maps.reading import MAX_MAP_BYTES
from web.request_limits import accepts_upload


@accepts_upload(megabytes=MAX_MAP_BYTES // 2**20)
@require_http_methods(["GET", "HEAD", "POST"])
def map_list(request: HttpRequest) -> HttpResponse:
    user = request.user
    form = MapUploadForm()
    if request.method == "POST":
        if not isinstance(user, User) or user.is_guest:
            return redirect_to_login(reverse("maps"))
        form = MapUploadForm(request.POST, request.FILES)
        if form.is_valid():
            file, name = form.cleaned_data["file"], form.cleaned_data["name"]
            try:
                uploaded = maps.upload(user, file.read(), PurePath(file.name).stem, name)
            except (Refusal, RateLimited) as refusal:
                form.add_error("file", str(refusal))
            else:
                messages.success(request, "The map is saved. Check that it came out as you meant.")
                return redirect("map", uploaded.pk)
    context = {"form": form, "choices": maps_for(user.pk).values(), "max_islands": MAX_ISLANDS}
    return render(request, "games/lobby/maps.html", context)


@require_safe
def map_page(request: HttpRequest, key: str) -> HttpResponse:
    choice = _choice(request, key)
    islands = choice.board.islands
    context = {
        "choice": choice,
        "islands": [
            (
                island,
                [isolated(islands[other].name) for other in choice.board.neighbours[island.id]],
            )
            for island in islands.values()
        ],
        "starts": [(islands[one], islands[other]) for one, other in choice.board.diagonals],
    }
    return render(request, "games/lobby/map.html", context)


@require_safe
def download_map(request: HttpRequest, key: str) -> HttpResponse:
    board = _choice(request, key).board
    response = JsonResponse(board_to_json(board), json_dumps_params={"indent": 1})
    file_name = f"{slugify(board.name) or 'map'}.json"
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response


@require_POST
def remove_map(request: HttpRequest, key: str) -> HttpResponse:
    choice = _choice(request, key)
    if not choice.is_uploaded or choice.is_shared:
        raise Http404("Only a map of your own can be removed.")
    maps.remove(signed_in_user(request), int(key))
    messages.success(request, f"{choice.board.name} is removed. Games on it go on.")
    return redirect("maps")


def _choice(request: HttpRequest, key: str) -> MapChoice:
    if choice := map_for(request.user.pk, key):
        return choice
    raise Http404("There is no such map.")

"""The workshop's list, the page of an edition or a built-in map, and what their buttons do."""

from pathlib import PurePath

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import newcomers
from accounts.guests import signed_in_user
from accounts.links import site_link
from accounts.models import User
from accounts.text_direction import isolated
from games.drawing import rulebook
from games.editions import changes
from games.editions.access import edition_or_404, is_among_theirs, own_edition_or_404
from games.editions.forms import UploadForm
from games.engine.board_format import MAX_NAME_LENGTH
from games.engine.errors import Refusal
from games.lobby.forms import NewGameForm
from games.lobby.house_rules_form import HouseRulesForm
from games.lobby.maps import MapChoice, choice_of, editions_for, maps_for
from games.maps.reading import MAX_MAP_BYTES, write_edition_file
from games.models import Edition, extensions
from languages.messages import t
from web.request_limits import accepts_upload

# What "Start a game" sends to the New game page. The numbers come with the map.
_USUAL_GAME = ("map", "seats", "turn_minutes", "access", "allows_absence", "stand_ins")


@accepts_upload(megabytes=MAX_MAP_BYTES // 2**20)
@require_http_methods(["GET", "HEAD", "POST"])
def workshop(request: HttpRequest) -> HttpResponse:
    user, form = request.user, UploadForm()
    if request.method == "POST":
        if not isinstance(user, User) or user.is_guest:
            return redirect_to_login(request.path)
        form = UploadForm(request.POST, request.FILES)
        if form.is_valid():
            file, name = form.cleaned_data["file"], form.cleaned_data["name"]
            try:
                edition = changes.upload(user, file.read(), PurePath(file.name).stem, name)
            except Refusal as refusal:
                form.add_error("file", refusal.message)
            else:
                # Translators: "It" is the edition that was uploaded.
                saved = t("It is saved. Check that it came out as you meant.")
                messages.success(request, saved)
                return redirect(edition)
    editions = editions_for(user.pk).order_by("-pk") if user.pk else ()
    shelves = {
        t("Your editions"): [choice_of(each) for each in editions if each.owner_id == user.pk],
        t("From your clubs"): [choice_of(each) for each in editions if each.owner_id != user.pk],
        t("Built-in maps"): list(maps_for(None).values()),
    }
    return render(request, "games/editions/workshop.html", {"form": form, "shelves": shelves})


@require_safe
@never_cache  # or Back shows a form whose stamp is spent, and it leads to the earlier game
def edition_page(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    choice = choice_of(edition)
    context: dict[str, object] = {"edition": edition}
    if not is_among_theirs(request, edition):
        choice = choice._replace(key=request.GET.get("key", choice.key))
    elif edition.owner_id == request.user.pk:
        context |= _for_owner(edition)
    return _map_page(request, choice, context)


@require_safe
@never_cache
def built_in_page(request: HttpRequest, key: str) -> HttpResponse:
    choice = _chosen(request, key)
    return _map_page(request, choice, {"edition": choice})


def _for_owner(edition: Edition) -> dict[str, object]:
    link = f"{site_link('edition', edition.pk)}?key={edition.share_key}"
    return {
        "is_owner": True,
        "link": edition.share_key and link,
        "places": [each for of in extensions.sharing_places for each in of(edition.owner)],
        "longest_name": MAX_NAME_LENGTH,
    }


def _map_page(request: HttpRequest, choice: MapChoice, context: dict[str, object]) -> HttpResponse:
    islands, neighbours = choice.board.islands, choice.board.neighbours
    game = NewGameForm(maps={}, initial={"map": choice.key, "seats": choice.usual_seats})
    context |= {
        "choice": choice,
        "usual_game": newcomers.is_known(request) and [game[name] for name in _USUAL_GAME],
        "islands": [
            (island, [isolated(islands[other].name) for other in neighbours[island.id]])
            for island in islands.values()
        ],
        "starts": [(islands[one], islands[other]) for one, other in choice.board.diagonals],
    }
    return render(request, "games/editions/edition.html", context)


@require_safe
def rules_page(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = edition_or_404(request, edition_id)
    context = {**rulebook.figures(edition.rules), "edition": edition, "choice": choice_of(edition)}
    return render(request, "games/editions/rules.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def change_rules(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition = own_edition_or_404(request, edition_id)
    form = HouseRulesForm(request.POST or None, rules=edition.rules)
    if form.is_valid():
        try:
            changes.update(signed_in_user(request), edition, rules=form.rules)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, t("The rules are saved. Only new games use them."))
            return redirect(edition)
    return render(request, "games/editions/change_rules.html", {"edition": edition, "form": form})


@require_POST
@login_required
def change(request: HttpRequest, edition_id: int) -> HttpResponse:
    edition, user = own_edition_or_404(request, edition_id), signed_in_user(request)
    match request.POST.get("do"):
        case "rename":
            try:
                changes.rename(user, edition, request.POST.get("name", ""))
            except Refusal as refusal:
                messages.error(request, refusal.message)
        case "share":
            changes.share(user, edition)
            return redirect(f"{edition.get_absolute_url()}?sharing=1#share")
        case "withdraw":
            changes.withdraw_link(user, edition)
            messages.success(request, t("The link no longer works. Games and copies stay."))
        case "delete":
            changes.delete(user, edition)
            # Translators: {name} is an edition's name.
            done = t("{name} is deleted. Games on it go on.", name=isolated(edition.name))
            messages.success(request, done)
            return redirect("editions")
    return redirect(edition)


@require_POST
def copy(request: HttpRequest, key: str = "", edition_id: int = 0) -> HttpResponse:
    choice, user = _chosen(request, key, edition_id), request.user
    if not isinstance(user, User) or user.is_guest:
        return redirect_to_login(request.get_full_path().replace("/copy/", "/", 1))
    try:
        edition = changes.copy(user, choice.board, choice.rules)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("editions")
    messages.success(request, t("This copy is yours. You can change its map and its rules."))
    return redirect(edition)


@require_safe
def download(request: HttpRequest, key: str = "", edition_id: int = 0) -> HttpResponse:
    choice = _chosen(request, key, edition_id)
    disposition = content_disposition_header(
        True, f"{slugify(choice.board.name) or 'edition'}.json"
    )
    return HttpResponse(
        write_edition_file(choice.board, choice.rules),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


def _chosen(request: HttpRequest, key: str, edition_id: int = 0) -> MapChoice:
    """The built-in map with this key, or without one, the edition."""
    if not key:
        return choice_of(edition_or_404(request, edition_id))
    if choice := maps_for(None).get(key):
        return choice
    raise Http404("There is no such map.")

"""The history, the ladder and profiles."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.name_keys import spelling
from games.history.forms import YOU, SearchForm
from games.history.listing import listed_games
from games.history.paging import START, Page
from games.history.search import Search, find_games
from games.ratings import profiles

GAMES_A_PAGE = 12
PLAYERS_A_PAGE = 50
_GAMES_ON_A_PROFILE = 4


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET, request.user if isinstance(request.user, User) else None)
    search, page = Search(), Page([], None, None)
    if form.is_valid():
        search, data = form.search(), form.cleaned_data
        page = find_games(search, request.user.pk, GAMES_A_PAGE, data["before"], data["after"])
    context = {
        "form": form,
        "search": search,
        "is_filtered": any(field.data for field in form),
        "has_filters": any(field.data not in (None, "", YOU) for field in form.shown_fields)
        or bool(form.errors),
        "games": listed_games(page.game_ids),
        "page": page,
        "last_page": START,
    }
    return render(request, "games/history/history.html", context)


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    ranked, reader = profiles.ladder().values_list("pk", flat=True), request.user
    page = Paginator(ranked, PLAYERS_A_PAGE).get_page(request.GET.get("page"))
    rank = profiles.rank_of(profiles.career_of(reader)) if isinstance(reader, User) else None
    context = {
        "page": page,
        "rungs": profiles.ladder_rows(list(page), page.start_index()),
        "my_rank": rank,
        "my_page": rank and (rank - 1) // PLAYERS_A_PAGE + 1,
    }
    return render(request, "games/history/ladder.html", context)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    member = profiles.member_called(username)
    if member is None:
        raise Http404("There is no player of that name.")
    if spelling(username) != spelling(member.username):  # A former name.
        return redirect("profile", member.username)
    found = profiles.profile_of(member, request.user.pk)
    latest = find_games(Search(player=member), request.user.pk, _GAMES_ON_A_PROFILE).game_ids
    games = listed_games(found.running + latest)
    context = {
        "member": member,
        "profile": found,
        "running": [each for each in games if not each.game.is_over],
        "games": [each for each in games if each.game.is_over],
    }
    return render(request, "games/history/profile.html", context)

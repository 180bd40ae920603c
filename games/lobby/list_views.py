"""The front page, a user's games, the open games, and the way to the next game that waits."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.guests import signed_in_user
from games.drawing import rulebook
from games.following.tags import follow_list
from games.lobby import lists
from games.lobby.habits import habits_of
from games.lobby.lost_seats import lately_lost
from languages.messages import t

_PAGE_SIZE = 24


@require_safe
@login_required
def my_games(request: HttpRequest) -> HttpResponse:
    following = follow_list(signed_in_user(request).pk)
    mine = lists.my_games(signed_in_user(request))
    context = {
        "following": following,
        "mine": mine,
        "has_any": any(mine),
        "reader": {"games_awaiting": len(mine.awaiting)},  # which spares the header a query
        "lost_seats": lately_lost(signed_in_user(request).pk),
    }
    return render(request, "games/lobby/my_games.html", context)


@require_safe
def open_games(request: HttpRequest) -> HttpResponse:
    user_id = request.user.pk
    games = lists.few_of_each_host(lists.open_games(user_id), "-created_at")
    ids = list(games.values_list("pk", flat=True))
    page = Paginator(ids, _PAGE_SIZE).get_page(request.GET.get("page"))
    gathering = lists.listings(lists.games_by_id(list(page)), user_id)
    context = {
        "page": page,
        "gathering": gathering,
        "habits": habits_of(player for each in gathering for player in each.players),
        "running": lists.listings(lists.games_to_watch(), user_id),
    }
    return render(request, "games/lobby/open_games.html", context)


@require_safe
@login_required
def next_game(request: HttpRequest) -> HttpResponse:
    awaited = lists.awaited_game_ids(signed_in_user(request).pk)
    if not awaited:
        messages.success(request, t("No game is waiting for you."))
        return redirect("my_games")
    others = (game_id for game_id in awaited if game_id != request.GET.get("after"))
    return redirect("game", next(others, awaited[0]))


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    context = {**rulebook.figures(), "midgame": rulebook.midgame()}
    return render(request, "games/lobby/front.html", context)

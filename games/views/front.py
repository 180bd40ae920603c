from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import rulebook
from games.selectors.access import visible_table
from games.store.boards import rules_of


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    context = {**rulebook.figures(), "midgame": rulebook.midgame()}
    return render(request, "site/front.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    """With `?game=`, by that game's own numbers, for those who may see it."""
    if not (game_id := request.GET.get("game")):
        return render(request, "site/rules.html", rulebook.figures())
    key = request.GET.get("key", "")
    game = visible_table(game_id, request.user.pk, key).game
    context = {**rulebook.figures(rules_of(game)), "game": game, "key": key}
    return render(request, "site/rules.html", context)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import guests_are_welcome
from games import rulebook


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    context = {
        **rulebook.figures(),
        "midgame": rulebook.midgame(),
        "can_play_now": request.user.is_authenticated or guests_are_welcome(),
    }
    return render(request, "site/front.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    can_play_now = request.user.is_authenticated or guests_are_welcome()
    return render(request, "site/rules.html", {**rulebook.figures(), "can_play_now": can_play_now})

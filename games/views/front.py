from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import rulebook


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    context = {**rulebook.figures(), "midgame": rulebook.midgame()}
    return render(request, "site/front.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules.html", rulebook.figures())

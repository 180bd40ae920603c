"""The lists of tournaments: the site's, and a club's."""

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.models import Tournament
from clubs.selectors._tournament_lists import for_listing, for_the_site
from clubs.views._guards import Visit, members_page

_TOURNAMENTS_A_PAGE = 20


@never_cache
@require_safe
def of_site(request: HttpRequest) -> HttpResponse:
    page = _page(request, for_the_site(request.user))
    return render(request, "clubs/tournaments/list.html", {"page": page})


@require_safe
@members_page
def of_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = _page(request, visit.club.tournaments.all())
    return visit.render(request, "tournaments/of_club", page=page)


def _page(request: HttpRequest, tournaments: QuerySet[Tournament]) -> "Page[Tournament]":
    held = tournaments.exclude(status=Tournament.Status.CANCELLED)
    return Paginator(for_listing(held, request.user), _TOURNAMENTS_A_PAGE).get_page(
        request.GET.get("page")
    )

"""Guards a club's pages. A hidden club and a missing one give the same answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import account_required
from clubs.access import membership, visible_clubs
from clubs.models import Club, Membership
from games.engine.errors import Refusal
from languages.messages import t


class Visit(NamedTuple):
    club: Club
    me: Membership | None

    @property
    def is_organiser(self) -> bool:
        """Says whether the reader organises the club, and it is still open."""
        return bool(self.me and self.me.is_organiser and not self.club.closed_at)

    def render(self, request: HttpRequest, name: str, /, **context: Any) -> HttpResponse:
        roles = {"is_member": bool(self.me), "is_organiser": self.is_organiser}
        return render(request, f"clubs/{name}.html", {"club": self.club, **roles, **context})


_Page = Callable[[HttpRequest, Visit], HttpResponseBase]
_View = Callable[..., HttpResponseBase]


def club_page(page: _Page) -> _View:
    """Lets in whoever may see the club. A refusal leads back to the same page."""

    @never_cache
    @wraps(page)
    def view(request: HttpRequest, club_id: str) -> HttpResponseBase:
        if (club := visible_clubs(request.user).filter(pk=club_id).first()) is None:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            raise Http404("There is no such club.")
        try:
            return page(request, Visit(club, membership(club, request.user)))
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(request.path)

    return view


def members_page(page: _Page) -> _View:
    @wraps(page)
    def guarded(request: HttpRequest, visit: Visit) -> HttpResponseBase:
        if visit.me:
            return page(request, visit)
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        messages.error(request, t("That is for the club’s members."))
        return redirect(visit.club)

    return club_page(guarded)


def organisers_page(page: _Page) -> _View:
    @wraps(page)
    def guarded(request: HttpRequest, visit: Visit) -> HttpResponseBase:
        if visit.is_organiser:
            return account_required(page)(request, visit)
        closed = t("This club is closed.") if visit.club.closed_at else ""
        messages.error(request, closed or t("That is for the club’s organisers."))
        return redirect(visit.club)

    return members_page(guarded)

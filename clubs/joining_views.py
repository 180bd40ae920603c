"""Shows the pages for joining and leaving a club."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts import newcomers, sign_up
from accounts.guests import signed_in_user
from clubs import members
from clubs.access import is_kept_out, is_link, is_member, may_join_by
from clubs.guards import Visit, members_page
from clubs.models import Club
from games.engine.errors import Refusal


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, club_id: str) -> HttpResponse:
    key = request.POST.get("key") or request.GET.get("key", "")
    club = Club.objects.filter(pk=club_id).first()
    if club and is_member(club, request.user):
        return redirect(club)
    if club is None or not may_join_by(club, key):
        return render(request, "clubs/old_link.html", {"club_id": club_id}, status=404)
    if is_link(club, key) and not newcomers.is_known(request):
        sign_up.admit(request)
    context = form_context(request, club, key)
    if request.method == "POST":
        try:
            if newcomers.is_known(request):
                members.join(club_id, signed_in_user(request), key)
            elif (form := context["newcomer"]) is None:
                return redirect_to_login(context["here"])
            elif not form.admit(lambda guest: members.join(club_id, guest, key)):
                return render(request, "clubs/join.html", context)
        except Refusal as refusal:
            return render(request, "clubs/join.html", context | {"refusal": refusal.message})
        messages.success(request, f"Welcome to {club.display_name}.")
        return redirect(club)
    return render(request, "clubs/join.html", context)


def form_context(request: HttpRequest, club: Club, key: str = "") -> dict[str, Any]:
    typed = request.POST if request.method == "POST" else None
    is_welcome = newcomers.is_welcome(request)
    return {
        "club": club,
        "size": club.memberships.count(),
        "key": key,
        "here": reverse("club", args=[club.pk], query={"key": key} if key else None),
        "is_known": newcomers.is_known(request),
        "is_kept_out": is_kept_out(club, request.user),
        "newcomer": newcomers.NewcomerForm(request, typed) if is_welcome else None,
    }


@require_POST
@members_page
def leave(request: HttpRequest, visit: Visit) -> HttpResponse:
    members.leave(visit.club.pk, signed_in_user(request))
    messages.success(request, f"You have left {visit.club.display_name}.")
    return redirect("clubs")

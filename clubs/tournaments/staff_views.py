"""Shows the staff's pages about tournaments."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import signed_in_user
from clubs.models import Tournament
from clubs.tournaments.moderation import LOG_LABELS, moderate
from games.engine.errors import Refusal
from games.models import StaffAction
from games.staff.forms import SearchForm
from games.staff.views import staff_required

_A_PAGE = 50


@require_safe
@staff_required
def tournament_list(request: HttpRequest) -> HttpResponse:
    found = Tournament.objects.select_related("organiser", "club").defer("map_data")
    if (search := SearchForm(request.GET)).is_valid():
        found = found.filter(name__icontains=search.cleaned_data["q"])
    page = Paginator(found.order_by("-created_at", "pk"), _A_PAGE).get_page(request.GET.get("page"))
    return render(request, "clubs/staff/tournaments.html", {"page": page})


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    subject = get_object_or_404(Tournament, pk=tournament_id)
    if request.method == "POST":
        action = request.POST.get("do", "")
        try:
            moderate(signed_in_user(request), subject.pk, action, request.POST.get("reason", ""))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        else:
            messages.success(request, f"{LOG_LABELS[action]}.")
        return redirect("staff_tournament", subject.pk)
    log = StaffAction.objects.filter(detail__startswith=f"{subject.group} ")
    entries = log.select_related("staff", "user").order_by("-pk")[:_A_PAGE]
    return render(request, "clubs/staff/tournament.html", {"subject": subject, "entries": entries})

"""Shows the page for reporting a club, and the staff's pages about clubs."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import account_required, signed_in_user
from clubs import moderation
from clubs.access import is_member, may_join_by
from clubs.forms import ActionForm
from clubs.models import Club, ClubReport
from games.engine.errors import Refusal
from games.models import StaffAction
from games.players.forms import ReportForm
from games.staff.forms import SearchForm
from games.staff.views import staff_required
from languages.messages import t

_A_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def report(request: HttpRequest, club_id: str) -> HttpResponse:
    """Takes a report from anyone who can read the club's name, even by its link alone."""
    user, club = signed_in_user(request), Club.objects.filter(pk=club_id).first()
    if not (club and (is_member(club, user) or may_join_by(club, request.GET.get("key", "")))):
        raise Http404("There is no such club.")
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            moderation.report(user, club, form.cleaned_data["reason"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, t("Thank you. Staff will read your report."))
            return redirect("clubs")
    return render(request, "clubs/report.html", {"club": club, "form": form})


@require_safe
@staff_required
def club_list(request: HttpRequest) -> HttpResponse:
    reports = ClubReport.objects.filter(club=OuterRef("pk"), report__closed_at=None)
    clubs = Club.objects.annotate(size=Count("memberships"), is_reported=Exists(reports))
    if (search := SearchForm(request.GET)).is_valid():
        clubs = clubs.filter(name__icontains=search.cleaned_data["q"])
    pages = Paginator(clubs.order_by("-is_reported", "-created_at"), _A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page"))}
    return render(request, "clubs/staff/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@staff_required
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    subject = get_object_or_404(Club, pk=club_id)
    if request.method == "POST":
        _act(request, subject)
        return redirect("staff_club", club_id)
    members = subject.memberships.select_related("user").order_by("-is_organiser", "pk")
    log = StaffAction.objects.filter(detail__startswith=f"{subject.audience} ")
    context = {
        "subject": subject,
        "page": Paginator(members, _A_PAGE).get_page(request.GET.get("page")),
        "maps": subject.editions.select_related("edition__owner", "edition__copy"),
        "reports": subject.reports.filter(report__closed_at=None).select_related(
            "report__reporter"
        )[:_A_PAGE],
        "entries": log.select_related("staff", "user").order_by("-pk")[:_A_PAGE],
    }
    return render(request, "clubs/staff/club.html", context)


def _act(request: HttpRequest, subject: Club) -> None:
    form = ActionForm(request.POST)
    data = form.cleaned_data if form.is_valid() else {}
    action = data.get("do", "")
    try:
        moderation.moderate(
            signed_in_user(request), subject.pk, action, data.get("reason", ""), data.get("target")
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, f"{moderation.LOG_LABELS[action]}.")

"""Shows the form for a new tournament."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.rate_limits import RateLimited
from clubs.guards import Visit, organisers_page
from clubs.models import Club
from clubs.tournaments import tournament_changes
from clubs.tournaments.forms import DatesForm, TournamentForm
from games.engine.errors import Refusal
from games.lobby.map_queries import maps_for


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def for_site(request: HttpRequest) -> HttpResponse:
    return _form_page(request, None)


@require_http_methods(["GET", "HEAD", "POST"])
@organisers_page
def for_club(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _form_page(request, visit.club)


@require_safe
@account_required
def dates(request: HttpRequest) -> HttpResponse:
    forecast = DatesForm(request.GET, maps=maps_for(request.user.pk))
    return render(request, "clubs/tournaments/_forecast.html", {"forecast": forecast})


def _form_page(request: HttpRequest, club: Club | None) -> HttpResponse:
    user = signed_in_user(request)
    form = TournamentForm(request.POST or None, maps=maps_for(user.pk))
    if "forecast" in request.POST:  # the button that stands in for the script
        form.fields["name"].required = False
    elif form.is_valid():
        try:
            return redirect(tournament_changes.create(user, _terms(form), club))
        except (Refusal, RateLimited) as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "forecast": form.forecast, "club": club}
    return render(request, "clubs/tournaments/new.html", context)


def _terms(form: TournamentForm) -> tournament_changes.Terms:
    data = form.cleaned_data
    return tournament_changes.Terms(
        name=data["name"],
        setup=form.setup,
        starts_at=data["starts_at"],
        pool_size=data["pool_size"],
        has_final=data["kind"] == "final",
        is_league=data["kind"] == "league",
    )

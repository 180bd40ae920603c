"""The account's pages that reach into games: vacations, API tokens, export and deletion."""

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required, signed_in_user
from accounts.links import site_link
from games.engine.errors import Refusal
from games.models.limits import DAYS_A_YEAR
from games.play.clocks import vacations
from games.players import erasure, tokens
from games.players.export import EXPORTS, export_as_json
from games.players.forms import DeleteAccountForm, TokenForm, VacationForm
from games.store.seats import games_of, live_seats
from languages.messages import t
from languages.speaking import browser_language, speaking
from web.double_submit import repeat_leads_to


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def vacation(request: HttpRequest) -> HttpResponse:
    user, now = signed_in_user(request), timezone.localtime()
    initial = {"first_day": now.date(), "days": 1}
    form = VacationForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            vacations.book(user, form.cleaned_data["first_day"], form.cleaned_data["days"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, t("Your vacation is booked."))
            return redirect("vacation")
    context = {
        "form": form,
        "now": now,
        "year": now.year,
        "days_left": vacations.days_left(user, now.year),
        "days_a_year": DAYS_A_YEAR,
        "booked": user.vacations.filter(ends__gt=now).order_by("starts"),
    }
    return render(request, "games/players/vacation.html", context)


@require_POST
@account_required
def end_vacation(request: HttpRequest, vacation_id: int) -> HttpResponse:
    try:
        vacations.end(signed_in_user(request), vacation_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(
            request, t("Your vacation is over. You get back any days that hadn't begun.")
        )
    return redirect("vacation")


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def export_data(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "games/players/export.html")
    user = signed_in_user(request)
    EXPORTS.spend(user)
    headers = {
        "Content-Disposition": 'attachment; filename="domination-data.json"',
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(export_as_json(user), "application/json", headers=headers)


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        erasure.delete_account(user)
        auth.logout(request)
        with speaking(browser_language(request)):  # as the next page is
            messages.success(request, t("Your account is deleted. Thank you for playing."))
        return redirect("/")
    live_games = len(games_of(live_seats(user)))
    return render(request, "games/players/delete.html", {"form": form, "live_games": live_games})


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def token_list(request: HttpRequest) -> HttpResponse:
    """Lists the user's tokens and makes new ones.

    A new token is shown in the reply and not after a redirect, so that it is stored nowhere.
    """
    user, made = signed_in_user(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            made, form = tokens.make_token(user, form.cleaned_data["name"]), TokenForm()
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {
        "form": form,
        "made": made,
        "tokens": user.api_tokens.order_by("-pk"),
        "example_url": site_link("api:list_games"),
    }
    page = render(request, "games/players/tokens.html", context)
    return repeat_leads_to(page, reverse("tokens", query={"again": 1})) if made else page


@account_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if tokens.revoke_token(signed_in_user(request), token_id):
        messages.success(request, t("The token no longer works."))
    return redirect("tokens")

"""The page of a user's API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required, signed_in_user
from accounts.links import site_link
from games.engine.errors import Refusal
from games.players import tokens
from games.players.forms import TokenForm
from web.double_submit import repeat_leads_to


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
        messages.success(request, "The token is revoked.")
    return redirect("tokens")

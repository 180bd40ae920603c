"""The page on which a user changes their name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts._name_form import NameForm
from accounts._naming import FORMER_NAMES_HELD, RENAMES
from accounts.guests import account_required, signed_in_user


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def change_name(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NameForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid() and form.save():
        messages.success(request, f"You now play as {user.username}.")
        return redirect("account_settings")
    context = {"form": form, "held": FORMER_NAMES_HELD, "limit": RENAMES}
    return render(request, "accounts/name.html", context)

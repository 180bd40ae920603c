"""Handles the settings' button that tests every device and hook of a player."""

import time
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import account_required, signed_in_user
from accounts.views.settings import settings_page
from games.notices.target_health import TESTS, send_test, targets_of
from languages.formats import listed

_PATIENCE_SECONDS = 8  # for all of them; the one under way may add its own time limit


@require_POST
@account_required
def send_tests(request: HttpRequest) -> HttpResponseBase:
    """Saves the settings that came with the button, then tests each target."""
    user = signed_in_user(request)
    if "with_settings" in request.POST:
        page = settings_page(request)
        if page.status_code == HTTPStatus.OK:  # the form again, with its errors
            return page
    TESTS.spend(user)
    targets, ends = targets_of(user), time.monotonic() + _PATIENCE_SECONDS
    if not targets:
        messages.info(request, "Add a device or a chat app first.")
    took = []
    for target in targets:
        if time.monotonic() > ends:
            messages.warning(request, f"{target} wasn't tried, as the others took too long.")
        elif error := send_test(target):
            messages.error(request, f"The test didn't reach {target}. {error}")
        else:
            took.append(str(target))
    if took:
        messages.success(request, f"A test is on its way to {listed(took)}.")
    return redirect("account_settings")

"""Handles the settings' button that tests every device and hook of a player."""

import time
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import account_required, signed_in_user
from accounts.views.settings import settings_page
from games.notices.registry import by_name
from games.notices.target_health import TESTS, send_test, targets_of
from languages.messages import t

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
        messages.info(request, t("Add a device or a chat app first."))
    took = []
    for target in targets:
        name = by_name()[target.channel].name_of(target)
        if time.monotonic() > ends:
            # Translators: `device` is a device or a chat app, such as "iPhone" or "Slack".
            late = t("{device} wasn't tried, as the others took too long.", device=name)
            messages.warning(request, late)
        elif error := send_test(target, user):
            missed = t("The test didn't reach {device}.", device=name)
            messages.error(request, f"{missed} {error}")
        else:
            took.append(name)
    if took:
        messages.success(request, t("A test is on its way to {devices}.", devices=took))
    return redirect("account_settings")

"""Answers push.js and the list of devices, and serves the service worker."""

import json
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.rate_limits import RateLimited
from games.lobby.lists import awaited_game_ids
from games.notices.push import devices
from games.notices.push.device_names import device_name
from games.notices.push.keys import site_key
from languages.messages import t
from languages.speaking import ignores_account
from web.double_submit import safe_to_repeat

_WORKER = Path(__file__).parents[2] / "static" / "games" / "service-worker.js"


@ignores_account
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serves the worker at a fixed address, which sets its scope and must outlast releases."""
    script = _WORKER.read_text().replace('"SITE_NAME"', json.dumps(settings.SITE_NAME))
    script = script.replace('"NEWS"', json.dumps(t("A game has news.")))
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
@account_required
def state(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    device = devices.this_device(request).filter(user=user).first()
    key = site_key().public
    response = JsonResponse(
        {
            "key": key,
            "token": get_token(request),  # The service worker can't read cookies.
            "outdated": bool(device and device.details["site"] != key),
            "subscribed": device and device.details["keys"]["p256dh"],
            "waiting": awaited_game_ids(user.pk),
        }
    )
    if device:
        devices.remember(response, device)  # for as long again
    elif devices.has_mark(request):
        response.delete_cookie(devices.COOKIE, samesite="Lax")
    return response


@safe_to_repeat
@require_POST
@account_required
def turn_on(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    try:
        device = devices.add_device(request, user)
    except RateLimited as error:
        return JsonResponse({"error": str(error)}, status=429)
    except ValidationError as error:
        return JsonResponse({"error": error.message}, status=400)
    response = JsonResponse({})
    devices.remember(response, device)
    return response


@safe_to_repeat
@require_POST
@account_required
def turn_off(request: HttpRequest) -> HttpResponse:
    """Stops pushes to this browser, and offers of them."""
    devices.this_device(request).filter(user=signed_in_user(request)).delete()
    response = JsonResponse({})
    devices.remember(response, None)
    return response


@require_POST
@account_required
def remove(request: HttpRequest) -> HttpResponse:
    response = redirect(f"{reverse('account_settings')}#devices")
    for device in devices.devices_of(signed_in_user(request)):
        if str(device.pk) == request.POST.get("device"):
            if device in devices.this_device(request):
                devices.remember(response, None)
            device.delete()
            name = device_name(device.label)
            messages.success(request, t("{device} gets no more alerts.", device=name))
    return response

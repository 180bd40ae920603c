"""Shows a player's passkeys, and signs in with one.

A GET with `?options` gives passkeys.js what the browser needs to make or use a passkey.
"""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.models import Login
from allauth.account.utils import passthrough_next_redirect_url
from allauth.mfa.webauthn.internal import auth as webauthn
from allauth.mfa.webauthn.internal.flows import perform_passwordless_login
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import account_required, guest_as_visitor, signed_in_user
from accounts.locks import lock_ahead
from accounts.models import User
from accounts.passkeys.forms import MAX_PASSKEYS, NewPasskeyForm, PasskeySignInForm
from accounts.passkeys.guard import note_passed
from accounts.passkeys.stored import authenticators_of, removable_by
from accounts.rate_limits import Limit, visitor_key
from languages.messages import t

# Each try makes two requests, and a club may sign in from one room.
_SIGN_INS = Limit("passkey", 120, timedelta(minutes=1))


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
@reauthentication_required  # type: ignore[untyped-decorator]
def passkeys(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    if "options" in request.GET:
        return JsonResponse(webauthn.begin_registration(user, passwordless=True))
    form = NewPasskeyForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid():
        _add(request, user, form)
        return redirect("passkeys")
    context = {"form": form, "passkeys": authenticators_of(user), "most": MAX_PASSKEYS}
    return render(request, "accounts/passkeys/list.html", context)


@transaction.atomic
def _add(request: HttpRequest, user: User, form: NewPasskeyForm) -> None:
    lock_ahead(User.objects.filter(pk=user.pk))
    if _was_taken_back(user):
        return
    if authenticators_of(user).count() >= MAX_PASSKEYS:
        too_many = t(
            "You can have {count} passkey. Remove one to add another.",
            "You can have {count} passkeys. Remove one to add another.",
            count=MAX_PASSKEYS,
        )
        messages.error(request, too_many)
        return
    form.save()
    get_adapter(request).send_notification_mail("passkey_added", user)
    messages.success(request, t("Your passkey is added. You can sign in with it from now on."))


def _was_taken_back(user: User) -> bool:
    """Says whether a reset ended this session while its request was under way."""
    same = User.objects.filter(pk=user.pk, is_active=True, credentials_epoch=user.credentials_epoch)
    return not same.exists()


@require_POST
@account_required
def remove(request: HttpRequest, passkey_id: int) -> HttpResponse:
    removed, _ = removable_by(signed_in_user(request)).filter(pk=passkey_id).delete()
    if removed:
        messages.success(request, t("That passkey no longer signs you in."))
    return redirect("passkeys")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@guest_as_visitor
def sign_in(request: HttpRequest) -> HttpResponse:
    _SIGN_INS.spend(visitor_key(request))
    if "options" in request.GET:
        return JsonResponse(webauthn.begin_authentication())
    if request.method == "POST" and not request.user.is_authenticated:
        form = PasskeySignInForm(request.POST)
        if form.is_valid():
            passkey = form.cleaned_data["credential"]
            reply: HttpResponse = perform_passwordless_login(request, passkey, Login(passkey.user))
            note_passed(request, passkey)
            return reply
        messages.error(request, form.errors["credential"][0])
    return redirect(passthrough_next_redirect_url(request, reverse("account_login"), "next"))

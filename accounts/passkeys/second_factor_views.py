"""Sets up a member of staff's second factor, and asks for it."""

from base64 import b64encode
from textwrap import wrap

from allauth.account.utils import get_next_redirect_url
from allauth.mfa.adapter import get_adapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.internal import auth as webauthn
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import account_required, signed_in_user
from accounts.locks import lock_ahead
from accounts.models import User
from accounts.passkeys import enrolment, forms
from accounts.passkeys.guard import note_passed, owes_second_factor
from accounts.passkeys.stored import second_factor_of
from languages.messages import t

_LINK_KEY = "second_factor_link"  # in the session


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def ask(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    onward = get_next_redirect_url(request) or ("staff_status" if user.is_staff else "my_games")
    if not owes_second_factor(request):
        return redirect(onward)
    if (factor := second_factor_of(user)) is None:
        return render(request, "accounts/passkeys/no_second_factor.html")
    is_passkey = factor.type == Authenticator.Type.WEBAUTHN
    if is_passkey and "options" in request.GET:
        options = webauthn.begin_authentication(user)
        only = {"type": "public-key", "id": factor.data["credential"]["rawId"]}
        options["publicKey"]["allowCredentials"] = [only]
        return JsonResponse(options)
    form_class = forms.SecondFactorPasskeyForm if is_passkey else forms.SecondFactorCodeForm
    form = form_class(request.POST if request.method == "POST" else None, factor)
    if form.is_valid():
        factor.record_usage()
        note_passed(request, factor)
        return redirect(onward)
    context = {"form": form, "is_passkey": is_passkey}
    return render(request, "accounts/passkeys/second_factor.html", context)


@never_cache
@require_safe
def open_link(request: HttpRequest, key: str) -> HttpResponse:
    """Moves the key into the session. As a sign-in's `next`, it could end up in a mail."""
    if enrolment.owner_of(key) is None:
        return _link_ended(request)
    request.session[_LINK_KEY] = key
    return redirect("second_factor_enrol")


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def enrol(request: HttpRequest) -> HttpResponse:
    user, key = signed_in_user(request), request.session.get(_LINK_KEY, "")
    if (owner := enrolment.owner_of(key)) != user:
        return _link_ended(request, owner)
    if "options" in request.GET:
        options = webauthn.begin_registration(user, passwordless=True)
        # The device may hold an ordinary passkey of theirs, which this one then replaces.
        options["publicKey"]["excludeCredentials"] = []
        return JsonResponse(options)
    secret = enrolment.app_secret(key)
    sent = request.POST if request.method == "POST" else None
    by_app = "code" in request.POST
    passkey_form = forms.NewPasskeyForm(None if by_app else sent, user)
    app_form = forms.NewAppForm(sent if by_app else None, user, secret)
    form = app_form if by_app else passkey_form
    if form.is_valid():
        return _save(request, user, key, form)
    adapter = get_adapter()
    picture = adapter.build_totp_svg(adapter.build_totp_url(user, secret))
    context = {
        "form": passkey_form,
        "app_form": app_form,
        "secret": " ".join(wrap(secret, 4)),
        "qr_code": b64encode(picture.encode()).decode(),
    }
    return render(request, "accounts/passkeys/enrol.html", context)


def _save(
    request: HttpRequest, user: User, key: str, form: forms.NewPasskeyForm | forms.NewAppForm
) -> HttpResponse:
    with transaction.atomic():
        lock_ahead(User.objects.filter(pk=user.pk))
        if enrolment.owner_of(key) != user:  # It was spent or replaced just now.
            return _link_ended(request)
        enrolment.finish(factor := form.save())
    del request.session[_LINK_KEY]
    note_passed(request, factor)
    messages.success(request, t("Your second factor is set up."))
    return redirect("staff_status")


def _link_ended(request: HttpRequest, owner: User | None = None) -> HttpResponse:
    return render(request, "accounts/passkeys/link_ended.html", {"owner": owner}, status=404)

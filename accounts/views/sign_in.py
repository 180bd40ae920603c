"""Adapts allauth's pages for signing up, mailed codes, confirming and resetting a password."""

import time
from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import passthrough_next_redirect_url, perform_login
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import sign_up
from accounts.forms import SignUpForm
from accounts.recovery_forms import count_request, is_newest_code
from languages.messages import t
from languages.speaking import browser_language, speaking


class _OnlyTheNewestCode:
    """Refuses an older code, but only once it has matched, so as not to reveal an account."""

    request: HttpRequest
    asking_page: str
    _process: Any = None

    def _verify_form_valid(self, form: Any) -> Any:
        if is_newest_code(self._process.user, self._process.code):
            return super()._verify_form_valid(form)  # type: ignore[misc]
        self._process.abort()
        return _ask_again(self.request, self.asking_page)


class SignInCodeView(_OnlyTheNewestCode, allauth.ConfirmLoginCodeView):  # type: ignore[misc]
    asking_page = "account_request_login_code"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        if self._process or request.user.is_authenticated:
            return response
        return _ask_again(request, self.asking_page)

    def _resend_form_valid(self, form: Any) -> Any:
        try:
            count_request("code", self._process.state["email"])
        except ValidationError as error:
            messages.error(self.request, error.message)
            return redirect(self.passthrough_next_url(reverse("account_confirm_login_code")))
        self.stage.login.initiated_at = time.time()
        _start_afresh(self.request, self._process.state)
        return super()._resend_form_valid(form)


class AskForReauthenticationCodeView(allauth.RequestReauthenticationCodeView):  # type: ignore[misc]
    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        form.fields["recipient"].label = t("Recipient")  # allauth gives it no label to translate
        return form


class ReauthenticationCodeView(_OnlyTheNewestCode, allauth.ConfirmReauthenticationCodeView):  # type: ignore[misc]
    asking_page = "account_request_reauthentication_code"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        if self._process:
            return response
        return _ask_again(request, self.asking_page)

    def _resend_form_valid(self, form: Any) -> Any:
        _start_afresh(self.request, self._process.state)
        return super()._resend_form_valid(form)


def _ask_again(request: HttpRequest, page: str) -> HttpResponse:
    messages.error(request, t("That code no longer works. Ask for a new one."))
    return redirect(passthrough_next_redirect_url(request, reverse(page), "next"))


def _start_afresh(request: HttpRequest, state: dict[str, Any]) -> None:
    """Gives a new code its full time, not what the old one had left."""
    state["at"] = time.time()
    messages.info(request, t("Use the code in the newest email. Earlier ones no longer work."))


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> Any:
        if response := self._try(form):
            return response
        # Another sign-up got in first. It may have been this one, sent twice.
        form = self.get_form()
        if form.is_valid():
            if response := self._try(form):
                return response
            form.add_error("username", t("Someone has just taken that name."))
        return self.form_invalid(form)

    def _try(self, form: SignUpForm) -> Any:
        try:
            # The account and its mail are written together or not at all.
            with transaction.atomic():
                return super().form_valid(form)
        except (IntegrityError, ValidationError):
            return None


class SignOutView(allauth.LogoutView):  # type: ignore[misc]
    def post(self, *args: Any, **kwargs: Any) -> Any:
        with speaking(browser_language(self.request)):  # as the next page is
            return super().post(*args, **kwargs)


class ConfirmAddressView(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: EmailConfirmationHMAC) -> None:
        if self.request.method == "POST":
            super().logout_other_user(confirmation)

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:  # A double click: the link is spent.
            return redirect(self.request.get_full_path())

    def respond(self, success: bool) -> Any:
        # Mail apps open links in a browser of their own. The link works once and proves as
        # much as a mailed code does, so it signs in there too.
        if success and not self.request.user.is_authenticated:
            user = self.object.email_address.user
            return perform_login(self.request, user, redirect_url=self.get_next_url())
        return super().respond(success)


class ResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> Any:
        # allauth's goes straight on to `next`, and nobody is told to look for a mail.
        return self.passthrough_next_url(reverse("account_reset_password_done"))


class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        if self.request.method == "POST":
            super().logout()


@require_safe
def invited(request: HttpRequest, token: str) -> HttpResponse:
    if not sign_up.is_valid_link(token):
        return render(request, "account/signup_closed.html", {"expired": True}, status=404)
    sign_up.admit(request)
    return redirect("account_signup")

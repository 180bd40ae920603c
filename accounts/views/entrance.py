"""allauth's pages, where they need more than a template."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import perform_login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import sign_up
from accounts.forms import SignUpForm


class SignUpView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignUpForm) -> Any:
        if response := self._try(form):
            return response
        # Another sign-up got in first. It may have been this one, sent twice.
        form = self.get_form()
        if form.is_valid():
            if response := self._try(form):
                return response
            form.add_error("username", "Someone has just taken that name.")
        return self.form_invalid(form)

    def _try(self, form: SignUpForm) -> Any:
        try:
            # The account and its mail are written together or not at all.
            with transaction.atomic():
                return super().form_valid(form)
        except (IntegrityError, ValidationError):
            return None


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

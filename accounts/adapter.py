"""Where django-allauth is fitted to this site."""

import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts import guests, names, sign_up
from accounts.links import site_link
from accounts.mail.account_mail import queue_account_mail
from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": "That is already your address.",
        "email_password_mismatch": "That address and password don't match.",
        "username_password_mismatch": "That name and password don't match.",
        "username_taken": "Someone already plays under that name.",
        "incorrect_code": "That isn't the code. Check the newest mail and try again.",
        "too_many_login_attempts": "That was too many tries. Wait a few minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return sign_up.is_open_to(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = unicodedata.normalize("NFKC", username)
        names.check_name(name)
        return str(super().clean_username(name, shallow))

    def clean_email(self, email: str) -> str:
        if len(email) > 254:
            raise ValidationError("That is too long for a mail address.")
        return email

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guests.guest_of(request)
        super().login(request, user)
        guests.hand_over(user, guest)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        queue_account_mail(template_prefix.rpartition("/")[2], email, context)

    # Both links carry `next`, so that it survives their being opened in another browser.

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC
    ) -> str:
        next_url = get_next_redirect_url(request)
        return site_link("account_confirm_email", emailconfirmation.key, next_url=next_url)

    def get_reset_password_from_key_url(self, key: str) -> str:
        next_url = get_next_redirect_url(self.request)
        return site_link("account_reset_password_from_key", *key.split("-", 1), next_url=next_url)

    def send_account_already_exists_mail(self, email: str) -> None:
        link = site_link("account_request_login_code", next_url=get_next_redirect_url(self.request))
        queue_account_mail("account_already_exists", email, {"link": link})

    def respond_email_verification_sent(self, request: HttpRequest, user: User) -> HttpResponse:
        url = reverse("account_email_verification_sent")
        return redirect(passthrough_next_redirect_url(request, url, "next"))

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        return reverse("account_settings") if email_address.user.last_login else "/"

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

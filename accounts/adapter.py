"""Fits django-allauth to this site."""

import unicodedata
from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import get_next_redirect_url, passthrough_next_redirect_url
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts import address_claims, guests, names, recovery_forms, sign_up
from accounts.links import site_link
from accounts.locks import lock_ahead, with_their_guests
from accounts.mail.account_mail import queue_account_mail
from accounts.models import User
from accounts.name_keys import spelling
from accounts.rate_limits import Limit, visitor_key
from languages.messages import t
from languages.speaking import speaking

_LINKS_SENT_AGAIN = Limit("confirmation", 1, timedelta(minutes=1))
# To addresses that nobody has confirmed, and that may be strangers'. Sign-ups have their own limit.
LINKS_A_DAY = Limit("confirmations", 30, timedelta(days=1))
_EXISTS_MAILS = Limit("account-exists", 1, timedelta(minutes=1))


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": gettext_lazy("That is already your email address."),
        "email_password_mismatch": gettext_lazy("That email address and password don't match."),
        "username_password_mismatch": gettext_lazy("That name and password don't match."),
        "username_taken": gettext_lazy("Someone already plays under that name."),
        "incorrect_code": gettext_lazy(
            "That isn't the code. Check the newest email and try again."
        ),
        "too_many_login_attempts": gettext_lazy("That was too many tries. Wait a few minutes."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return sign_up.is_open_to(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = unicodedata.normalize("NFKC", username)
        names.check_name(name)
        if not shallow:
            names.check_free(name)
        return name

    def clean_email(self, email: str) -> str:
        if len(email) > 254:
            raise ValidationError(t("That is too long for an email address."))
        return email

    def login(self, request: HttpRequest, user: User) -> None:
        guest = guests.guest_of(request)
        super().login(request, user)
        guests.merge_guest(user, guest)

    def get_login_stages(self) -> list[str]:
        return [
            "accounts.backends.AddressStage" if stage.endswith("EmailVerificationStage") else stage
            for stage in super().get_login_stages()
        ]

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Counts wrong passwords together, however the name is spelt."""
        return spelling(super()._get_login_attempts_cache_key(request, **credentials))

    # Each of these two ends the account's credentials, in the same transaction.

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        with transaction.atomic():
            lock_ahead(with_their_guests(user.pk))
            user.save(update_fields=["password"])  # The whole row could undo a suspension.

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        lock_ahead(with_their_guests(email_address.user_id))
        sign_up.drop_doubtful_password(request, email_address.user)
        with speaking(email_address.user.language):  # as the next page is
            return bool(super().confirm_email(request, email_address))

    def is_safe_url(self, url: str) -> bool:
        """Also refuses a URL with no slash, which `redirect` would take for a route's name."""
        return "/" in url and bool(super().is_safe_url(url))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        kind = template_prefix.rpartition("/")[2]
        if kind == "unknown_account":
            address_claims.answer_search(email)
        elif not queue_account_mail(kind, email, context):
            self._say(
                messages.ERROR,
                t("We have sent too many emails to {email}. Try again in an hour.", email=email),
            )
        elif kind == "login_code":
            recovery_forms.note_code(email, context["code"])
        elif kind.startswith("email_confirmation") or kind == "account_already_exists":
            self._say(messages.INFO, t("A link is on its way to {email}.", email=email))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        address = emailconfirmation.email_address
        asker = request.user.pk or visitor_key(request)
        if not (_LINKS_SENT_AGAIN.allows(address.pk) or signup):
            self._say(
                messages.WARNING,
                t(
                    "We sent a link to {email} less than a minute ago. "
                    "If it doesn't come, wait a minute and try again.",
                    email=address.email,
                ),
            )
        elif signup or LINKS_A_DAY.allows(asker):
            super().send_confirmation_mail(request, emailconfirmation, signup)
        else:
            self._say(messages.ERROR, t("We have sent too many links today. Try again tomorrow."))

    def _say(self, level: int, words: str) -> None:
        page = self.request and self.request.resolver_match
        if self.request and not (page and page.url_name in recovery_forms.PAGES):
            messages.add_message(self.request, level, words, fail_silently=True)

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
        if _EXISTS_MAILS.allows(email):
            self.send_mail("account_already_exists", email, {"link": link})
        else:  # As after any sign-up, or the page would tell who has an account.
            self._say(messages.INFO, t("A link is on its way to {email}.", email=email))

    def respond_email_verification_sent(self, request: HttpRequest, user: User) -> HttpResponse:
        url = reverse("account_email_verification_sent")
        return redirect(passthrough_next_redirect_url(request, url, "next"))

    def get_email_verification_redirect_url(self, email_address: EmailAddress) -> str:
        return reverse("account_settings" if email_address.user.last_login else "my_games")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")

"""The pages where a mailed code is typed. allauth's say nothing of a code that has run out."""

import time
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import passthrough_next_redirect_url
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts._recovery import count_request, is_newest_code


class _OnlyTheNewestCode:
    """Checked once the code has matched: any sooner would tell a stranger who has an account."""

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
    messages.error(request, "That code has expired, or was used or replaced. Ask for a new one.")
    return redirect(passthrough_next_redirect_url(request, reverse(page), "next"))


def _start_afresh(request: HttpRequest, state: dict[str, Any]) -> None:
    """A new code gets its full time, not what the old one had left."""
    state["at"] = time.time()
    messages.info(request, "Use the code in the newest mail. Earlier ones no longer work.")

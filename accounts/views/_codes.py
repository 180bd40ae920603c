"""The pages where a mailed code is typed. allauth's say nothing of a code that has run out."""

import time
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import passthrough_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse


class SignInCodeView(allauth.ConfirmLoginCodeView):  # type: ignore[misc]
    _process: Any = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        if self._process or request.user.is_authenticated:
            return response
        return _ask_again(request, "account_request_login_code")

    def _resend_form_valid(self, form: Any) -> Any:
        self.stage.login.initiated_at = time.time()
        _start_afresh(self.request, self._process.state)
        return super()._resend_form_valid(form)


class ReauthenticationCodeView(allauth.ConfirmReauthenticationCodeView):  # type: ignore[misc]
    _process: Any = None

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        if self._process:
            return response
        return _ask_again(request, "account_request_reauthentication_code")

    def _resend_form_valid(self, form: Any) -> Any:
        _start_afresh(self.request, self._process.state)
        return super()._resend_form_valid(form)


def _ask_again(request: HttpRequest, page: str) -> HttpResponse:
    messages.error(request, "That code has expired or was used. Ask for a new one.")
    return redirect(passthrough_next_redirect_url(request, reverse(page), "next"))


def _start_afresh(request: HttpRequest, state: dict[str, Any]) -> None:
    """A new code gets its full time, not what the old one had left."""
    state["at"] = time.time()
    messages.info(request, "Use the code in the newest mail. Earlier ones no longer work.")

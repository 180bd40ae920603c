"""Routes the pages under /accounts/ that need no game."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.guests import account_required, guest_as_visitor
from accounts.views import settings, sign_in

# allauth's routes are listed one by one, so that none is served without a page of ours.
_ENTRANCE = [
    ("signup/", sign_in.SignUpView.as_view(), "account_signup"),
    ("login/", allauth.login, "account_login"),
    ("login/code/", allauth.request_login_code, "account_request_login_code"),
    ("login/code/confirm/", sign_in.SignInCodeView.as_view(), "account_confirm_login_code"),
    ("inactive/", allauth.account_inactive, "account_inactive"),
    ("confirm-email/", allauth.email_verification_sent, "account_email_verification_sent"),
    ("confirm-email/<key>/", sign_in.ConfirmAddressView.as_view(), "account_confirm_email"),
    ("password/reset/", sign_in.ResetView.as_view(), "account_reset_password"),
    ("password/reset/done/", allauth.password_reset_done, "account_reset_password_done"),
]
_MEMBERS = [
    ("email/", allauth.email, "account_email"),
    ("password/change/", allauth.password_change, "account_change_password"),
    ("password/set/", allauth.password_set, "account_set_password"),
    ("reauthenticate/", allauth.reauthenticate, "account_reauthenticate"),
    (
        "reauthenticate/code/",
        sign_in.AskForReauthenticationCodeView.as_view(),
        "account_request_reauthentication_code",
    ),
    (
        "reauthenticate/code/confirm/",
        sign_in.ReauthenticationCodeView.as_view(),
        "account_confirm_reauthentication_code",
    ),
]

urlpatterns = [
    *(path(route, guest_as_visitor(view), name=name) for route, view, name in _ENTRANCE),
    *(path(route, account_required(view), name=name) for route, view, name in _MEMBERS),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        guest_as_visitor(sign_in.NewPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
    path("", include("accounts.passkeys.urls")),
    path("logout/", sign_in.SignOutView.as_view(), name="account_logout"),
    path("invited/<token>/", sign_in.invited, name="account_invited"),
    path("settings/", settings.settings_page, name="account_settings"),
    path("name/", settings.change_name, name="account_change_name"),
    path("settings/resume-mail/", settings.resume_mail, name="account_resume_mail"),
    path("unsubscribe/<token>/", settings.unsubscribe, name="account_unsubscribe"),
]

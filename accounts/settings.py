"""Configures django-allauth. The site's settings import all of this."""

# Sessions store these paths, so moving a backend takes a migration.
AUTHENTICATION_BACKENDS = [
    "accounts.backends.NameBackend",
    # A session ends unless the backend that began it is listed.
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.password_rules.SimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "my_games"
# Games last weeks, and a mail's link should open the game, not a form.
SESSION_COOKIE_AGE = 365 * 24 * 3600

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "signup": "accounts.forms.SignUpForm",
    "request_login_code": "accounts.recovery_forms.SignInCodeForm",
    "reset_password": "accounts.recovery_forms.ResetForm",
    "user_token": "accounts.recovery_forms.ResetLinkForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_SUPPORTS_RESEND = True
# Long enough for a mail that a server put off once.
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_RATE_LIMITS = {
    # A club signs up from one room, behind one network address.
    "signup": "20/m/ip,200/d/ip",
    # This one refuses in silence. The adapter has its own.
    "confirm_email": None,
}

MFA_ADAPTER = "accounts.passkeys.adapter.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn", "totp"]
# The code before or after the present one is taken too, for a phone whose clock is a little out.
MFA_TOTP_TOLERANCE = 1

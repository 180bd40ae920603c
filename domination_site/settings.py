"""Every setting, driven by the environment. docs/operators/configuration.md lists the variables."""

import os
from pathlib import Path
from typing import Any

from django.utils.functional import SimpleLazyObject

from accounts.settings import *  # noqa: F403
from domination_site import __version__, environment
from domination_site.data_folder import kept_secret_key
from languages import current as languages

VERSION = __version__
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()

# The site and its address

_site = environment.site_url()
_site_host = _site.hostname or ""
_https = _site.scheme == "https"

SITE_NAME = environment.site_name()
SITE_URL = _site.geturl()
SIGN_UP = environment.choice("SIGN_UP", "open", "invitation", "closed")
DEBUG = False
SECRET_KEY = environment.secret_key(public=_https) or SimpleLazyObject(
    lambda: kept_secret_key(DATA_DIR)
)
ALLOWED_HOSTS = [
    f"[{_site_host}]" if ":" in _site_host else _site_host,
    *("127.0.0.1", "localhost", "[::1]"),
    *environment.allowed_hosts(),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
TIME_ZONE = "UTC"

# Languages

LANGUAGE_CODE = languages.ENGLISH.code
LANGUAGES = [(code, code) for code in languages.available()]
LOCALE_PATHS = [languages.FOLDER]
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SECURE = _https

# Applications and the request's path

INSTALLED_APPS = [
    "accounts",
    "games",
    "clubs",
    "domination_site",
    "domination_site.papers",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "web.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "languages.speaking.LanguageMiddleware",
    "web.request_limits.RequestLimitMiddleware",  # before anything reads the body
    "web.double_submit.DoubleSubmitMiddleware",
    "languages.speaking.AccountLanguageMiddleware",
    "web.middleware.DeadEndMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "web.middleware.PrivatePagesMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.middleware.SignedOutMiddleware",
    "accounts.middleware.ReaderMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.passkeys.guard.SecondFactorMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "domination_site.urls"
WSGI_APPLICATION = "domination_site.wsgi.application"
WEB_CONCURRENCY = environment.number("WEB_CONCURRENCY", min(os.cpu_count() or 1, 4), least=1)
TEMPLATES = [
    {
        "BACKEND": "languages.template_engine.Templates",
        "NAME": "django",
        # The wheel carries the templates inside this package.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "domination_site.context_processors.come_back",
                "domination_site.context_processors.can_play_now",
                "domination_site.context_processors.papers",
            ],
            "builtins": [
                "languages.page",
                "languages.tags",
                "web.double_submit",
                "web.fixed_urls",
                "web.site_name",
            ],
            "libraries": {
                "bundles": "web.tags",
                "clubs": "clubs.tags",
                "drawing": "games.drawing.tags",
                "following": "games.following.tags",
                "history": "games.history.tags",
                "games": "games.tags",
                "notices": "games.notices.tags",
                "tournaments": "clubs.tournaments.tags",
            },
        },
    }
]
FORM_RENDERER = "web.form_renderer.FormRenderer"
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # request_limits sets a limit for each view

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "domination_site.cache.FileCache",
        "LOCATION": str(DATA_DIR / "cache.sqlite3"),
    }
}
if REDIS_URL:
    CACHES["default"] |= {"BACKEND": "domination_site.cache.RedisOrFileCache", "REDIS": REDIS_URL}

# With STATIC_ROOT the files are collected there: compressed, and named so as to be cached for good.
STATIC_URL = "/static/"
STATIC_ROOT = environment.static_root(DATA_DIR)
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not STATIC_ROOT
if STATIC_ROOT:
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
        "staticfiles": {"BACKEND": "web.static_files.CollectedStorage"},
    }

# Accounts

AUTH_USER_MODEL = "accounts.User"

# Mail

DEFAULT_FROM_EMAIL = SERVER_EMAIL = environment.mail_sender(_site_host)
EMAIL_TIMEOUT = 15  # without it a silent server holds the sender for good
if _mail := environment.mail_server():
    EMAIL_BACKEND = "accounts.mail.backends.SmtpBackend"
    EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.starttls, _mail.implicit_tls
else:
    EMAIL_BACKEND = "accounts.mail.backends.EmlBackend"
    EMAIL_FILE_PATH = environment.mail_folder(DATA_DIR)
INBOX = environment.inbox(DEFAULT_FROM_EMAIL)

# Push and chat apps

WEBHOOK_ALLOW = environment.webhook_allow()

# Security

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
# The site never speaks TLS itself, so an https address means that a proxy stands in front.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("PROXY_COUNT", int(_https), most=9)
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, bind other sites too. That is the domain owner's choice.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Logs

_log_level = environment.choice("LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{
            name: {"level": _log_level}
            for name in ("accounts", "clubs", "domination_site", "games", "languages", "web")
        },
        "django": {"handlers": [], "level": "WARNING"},
    },
}

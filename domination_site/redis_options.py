"""Checks the options in REDIS_URL, which Celery reads with kombu and the cache with redis-py."""

import os
from urllib.parse import SplitResult, parse_qsl, urlencode

_CHECKS = ("required", "optional", "none")
_FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_TLS_OPTIONS = (
    *("ssl_cert_reqs", "ssl_check_hostname", *_FILES),
    *("ssl_ca_data", "ssl_password", "ssl_ciphers"),
)


def understood_by_both(url: SplitResult) -> str:
    """Returns the URL as both clients read it alike. A ValueError's text follows "REDIS_URL"."""
    options = dict(parse_qsl(url.query))
    for name, value in options.items():
        if name.startswith("ssl"):
            options[name] = _tls_value(name, value)
            if url.scheme != "rediss":
                raise ValueError(f"must start with rediss:// to use {name}")
    mended = url._replace(query=urlencode(options, safe="/")).geturl()

    import redis  # slow to import, and most commands never need it

    try:
        redis.ConnectionPool.from_url(mended).make_connection()  # which does not connect yet
    except (TypeError, ValueError, redis.RedisError) as error:
        raise ValueError(f"has an option that Redis's client can't use ({error})") from error
    return mended


def _tls_value(name: str, value: str) -> str:
    if name not in _TLS_OPTIONS:
        raise ValueError(f"has the option {name}, which is none of {', '.join(_TLS_OPTIONS)}")
    if name in _FILES and not os.access(value, os.R_OK):
        raise ValueError(f"has {name}={value}, which can't be read")
    if name == "ssl_check_hostname":
        return "false" if value.lower() in ("0", "f", "false", "n", "no") else "true"
    if name == "ssl_cert_reqs":
        value = value.lower().removeprefix("cert_")
        if value not in _CHECKS:
            raise ValueError(f"must have ssl_cert_reqs set to one of {', '.join(_CHECKS)}")
    return value

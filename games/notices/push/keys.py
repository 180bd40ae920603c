"""Handles the site's VAPID key (RFC 8292), and the keys that a browser sends (RFC 8291).

The libraries are imported where they are used, since most processes never need them.
"""

import time
from base64 import b64decode, urlsafe_b64encode
from email.utils import parseaddr
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.conf import settings

from games.models import PushKey

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey

_ONLY_ROW = 1
_TOKEN_RENEWED_SECONDS = 6 * 3600  # Apple wants no new one within the hour
_AUTH_SECRET_BYTES = 16
_POINT_BYTES = 65


def site_key() -> PushKey:
    """Returns the site's key, making it on first use. If processes race, all get the first."""
    if not (key := PushKey.objects.filter(pk=_ONLY_ROW).first()):
        from webpush.vapid import VAPID

        private, _, public = VAPID.generate_keys()
        made = PushKey(pk=_ONLY_ROW, private_pem=private.decode(), public=public)
        PushKey.objects.bulk_create([made], ignore_conflicts=True)
        key = PushKey.objects.get(pk=_ONLY_ROW)
    return key


def is_whole(key: PushKey) -> bool:
    from cryptography.hazmat.primitives.serialization import load_pem_private_key

    try:
        private = load_pem_private_key(key.private_pem.encode(), None)
        return private.public_key() == _on_the_curve(_decoded(key.public))
    except ValueError:
        return False


def contact() -> str:
    """Returns where a push service can find the operator."""
    if settings.SITE_URL.startswith("https:"):
        return str(settings.SITE_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def authorization(key: PushKey, endpoint: str) -> str:
    parts = urlsplit(endpoint)
    origin = f"{parts.scheme}://{parts.netloc.lower().removesuffix(':443')}"
    expires = (int(time.time()) // _TOKEN_RENEWED_SECONDS + 2) * _TOKEN_RENEWED_SECONDS
    return f"vapid t={_token(key.private_pem, origin, contact(), expires)}, k={key.public}"


@lru_cache(maxsize=64)
def _token(private_pem: str, origin: str, operator: str, expires: int) -> str:
    import jwt

    return jwt.encode({"aud": origin, "sub": operator, "exp": expires}, private_pem, "ES256")


def encrypted(payload: bytes, key: PushKey, browser_keys: dict[str, str]) -> bytes:
    """Encrypts the payload. The library's headers are unused: it signs a new token every time."""
    from webpush import WebPush, WebPushSubscription

    subscription = WebPushSubscription.model_validate(
        {"endpoint": settings.SITE_URL, "keys": browser_keys}
    )
    sender = WebPush(key.private_pem.encode(), _public_pem(key), subscriber="unused")
    return bytes(sender.get(payload, subscription).encrypted)


def _public_pem(key: PushKey) -> bytes:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _on_the_curve(_decoded(key.public))
    return point.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def clean_browser_keys(public_key: str, auth_secret: str) -> dict[str, str]:
    """Returns both keys as unpadded base64url. Raises ValueError if they are unusable."""
    point, secret = _decoded(public_key), _decoded(auth_secret)
    if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_SECRET_BYTES):
        raise ValueError("A key has the wrong length")
    _on_the_curve(point)
    return {"p256dh": _encoded(point), "auth": _encoded(secret)}


def _on_the_curve(point: bytes) -> "EllipticCurvePublicKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _decoded(text: str) -> bytes:
    return b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")

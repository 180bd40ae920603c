"""A push service on loopback, and the browsers behind it. It is as strict as the real ones.

It checks and decrypts with code of its own, so that it shares no mistake with the site's libraries.
"""

import hmac
import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.outbound import OWN_PORTS

HANG_UP = "hang up"


def decoded(text):
    return urlsafe_b64decode(text + "==")


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _point_of(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, private_key, auth_secret):
    """RFC 8291, section 3.4, for one aes128gcm record."""
    salt, size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert body[20] == len(sender)
    assert len(record) <= size
    shared = private_key.exchange(ec.ECDH(), _key_at(sender))
    secret = _hkdf(auth_secret, shared, b"WebPush: info\0" + _point_of(private_key) + sender, 32)
    key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
    nonce = _hkdf(salt, secret, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


class Received(NamedTuple):
    plaintext: bytes
    headers: dict
    claims: dict

    @property
    def notification(self):
        return json.loads(self.plaintext)["notification"]

    @property
    def badge(self):
        return json.loads(self.plaintext)["app_badge"]


class Browser:
    """`fields` is what a browser posts to /accounts/settings/push/on/."""

    def __init__(self, endpoint, site_key):
        self.site_key = site_key
        self.private_key = ec.generate_private_key(ec.SECP256R1())
        self.auth_secret = secrets.token_bytes(16)
        keys = {"p256dh": encoded(_point_of(self.private_key)), "auth": encoded(self.auth_secret)}
        self.fields = {"endpoint": endpoint, **keys}
        self.received = []
        self.expired = False

    @property
    def titles(self):
        return [push.notification["title"] for push in self.received]


class PushService:
    """`fail` is asked at each request, and gives None, a status, (status, headers) or HANG_UP.

    For a site in another process, give it `WEBHOOK_ALLOW=service.allow`. `check_clock=False` is for
    one whose clock differs from ours. `faults` lists the requests that broke the protocol.
    """

    def __init__(self, fail=lambda: None, check_clock=True):
        self.fail, self._check_clock = fail, check_clock
        self.subscriptions, self.faults, self.requests = {}, [], 0
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.port = self._server.server_port
        self.allow = f"127.0.0.1:{self.port}"
        self.origin = f"http://{self.allow}"

    def __enter__(self):
        OWN_PORTS.add(self.port)
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        OWN_PORTS.discard(self.port)
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults

    def subscribe(self, site_key):
        path = f"/push/{secrets.token_urlsafe()}"
        self.subscriptions[path] = Browser(self.origin + path, site_key)
        return self.subscriptions[path]

    def turn_on(self, client):
        """Does what push.js does, in a signed-in test client."""
        subscription = self.subscribe(client.get("/accounts/settings/push.json").json()["key"])
        reply = client.post("/accounts/settings/push/on/", subscription.fields)
        assert reply.status_code == 200, reply.text
        return subscription

    def answer(self, path, headers, body):
        self.requests += 1
        if failure := self.fail():
            return failure
        if not (subscription := self.subscriptions.get(path)):
            return 404
        if subscription.expired:
            return 410
        try:
            token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["authorization"]).groups()
            if key != subscription.site_key:
                return 403
            claims = self._verified(token, key)
            _check_headers(headers, body)
            plaintext = decrypt(body, subscription.private_key, subscription.auth_secret)
        except Exception as error:
            self.faults.append(error)
            return 400
        subscription.received.append(Received(plaintext, headers, claims))
        return 201

    def _verified(self, token, key):
        header, payload, signature = map(decoded, token.split("."))
        halves = int.from_bytes(signature[:32]), int.from_bytes(signature[32:])
        signed = token.rpartition(".")[0].encode()
        _key_at(decoded(key)).verify(encode_dss_signature(*halves), signed, ec.ECDSA(SHA256()))
        claims = json.loads(payload)
        assert (json.loads(header)["alg"], claims["aud"]) == ("ES256", self.origin)
        assert claims["sub"].startswith(("https://", "mailto:"))
        assert not self._check_clock or 0 < claims["exp"] - time.time() <= 24 * 3600
        return claims


def _check_headers(headers, body):
    assert len(body) <= 4096
    assert headers["content-encoding"] == "aes128gcm"
    assert int(headers["ttl"]) > 0
    assert headers["urgency"] in ("very-low", "low", "normal", "high")
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers["topic"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.service.answer(self.path, headers, body)
        if answer == HANG_UP:
            return
        status, more = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(status)
        for name, value in {"Content-Length": "0", **more}.items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the drill kills senders
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def push_service(settings):
    with PushService() as service:
        settings.WEBHOOK_ALLOW = [*settings.WEBHOOK_ALLOW, ("127.0.0.1", service.port)]
        yield service

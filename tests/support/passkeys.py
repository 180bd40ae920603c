"""A passkey kept in Python, for tests that need no browser."""

import json
import secrets
from hashlib import sha256
from io import StringIO
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from django.core.management import call_command
from fido2.cose import ES256
from fido2.utils import websafe_encode
from fido2.webauthn import (
    AttestationObject,
    AttestedCredentialData,
    AuthenticatorData,
    CollectedClientData,
)

PRESENT_AND_VERIFIED, WITH_A_KEY = 0x05, 0x40


class Passkey:
    """`made` and `used` ask a page for its options, and return the fields to send back to it."""

    def __init__(self):
        self.id, self.key = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    def made(self, client, path="/accounts/passkeys/"):
        options = client.get(path, {"options": ""}).json()["publicKey"]
        self.host, self.user = options["rp"]["id"], options["user"]["id"]
        public = ES256.from_cryptography_key(self.key.public_key())
        data = self._data(WITH_A_KEY, AttestedCredentialData.create(bytes(16), self.id, public))
        return self._fields(
            clientDataJSON=self._client_data("create", options),
            attestationObject=AttestationObject.create("none", data, {}),
        )

    def used(self, client, path="/accounts/login/passkey/"):
        options = client.get(path, {"options": ""}).json()["publicKey"]
        data, client_data = self._data(), self._client_data("get", options)
        signature = self.key.sign(data + client_data.hash, ec.ECDSA(SHA256()))
        return self._fields(clientDataJSON=client_data, authenticatorData=data, signature=signature)

    def _data(self, flags=0, key=b""):
        host = sha256(self.host.encode()).digest()
        return AuthenticatorData.create(host, PRESENT_AND_VERIFIED | flags, 0, key)

    def _client_data(self, kind, options):
        origin = f"https://{self.host}"
        return CollectedClientData.create(f"webauthn.{kind}", options["challenge"], origin)

    def _fields(self, **parts):
        response = {name: websafe_encode(part) for name, part in parts.items()}
        name = websafe_encode(self.id)
        credential = {"id": name, "rawId": name, "type": "public-key"}
        response["userHandle"] = self.user
        return {"credential": json.dumps(credential | {"response": response})}


def printed_link(*command):
    """The path of the link that a command prints last."""
    call_command(*command, stdout=(printed := StringIO()), stderr=StringIO())
    return urlsplit(printed.getvalue().split()[-1]).path

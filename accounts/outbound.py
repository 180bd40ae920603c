"""Calls an address that a user gave, such as a hook or a push service. No other module may.

Such an address is a secret, and may point at the site's own network. So it is never logged, the
connection goes to the very IP address that was checked, and a reply's body is never read.
`http.client` knows no redirects, proxies or cookies, which is why it is used.
"""

import http.client
import io
import ipaddress
import re
import socket
import ssl
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, NamedTuple, cast
from urllib.parse import quote, urlsplit

from django.conf import settings

from languages.messages import Message

LONGEST_ADDRESS = 2000
DEADLINE = 8.0  # seconds for a whole call, from looking the name up to the reply's last header
_CONNECTING = 3.0  # seconds for each IP address
_LONGEST_REPLY = 32_768
_LONGEST_WAIT = 24 * 3600
_NOT_HTTPS = Message("The address must start with https://.")
_PRIVATE = Message("That address is on a private or local network, which this site doesn't call.")
_TOO_SLOW = Message("The service took too long to answer.")
_TOO_LONG = Message(
    "An address can have at most {count} character.",
    "An address can have at most {count} characters.",
    count=LONGEST_ADDRESS,
)
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")

_IP = ipaddress.IPv4Address | ipaddress.IPv6Address
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# Some versions of Python call these global. The last is how Azure's machines reach their host.
_NOT_PUBLIC = [
    ipaddress.ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20", "168.63.129.16/32")
]


class CallFailed(Exception):
    """A call failed. The text is for players, and holds nothing of the address or the reply."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class Forbidden(CallFailed):
    """The site doesn't call this address, so trying again is of no use."""


class Unreachable(CallFailed):
    """No answer came, though one may come later."""


@dataclass(frozen=True)
class Reply:
    status: int
    retry_after: timedelta | None = None

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


class Endpoint(NamedTuple):
    tls: bool
    host: str
    port: int
    path: str


def check(url: str) -> Endpoint:
    """Parses the address, and refuses what it alone shows to be wrong. This uses no network."""
    target = _parse(url)
    if not (target.tls or settings.WEBHOOK_ALLOW):
        raise Forbidden(_NOT_HTTPS)
    if _as_ip(target.host):
        _permitted(target, [target.host])
    return target


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Reply:
    """Posts the body and returns the reply, whatever its status. Never call it in a transaction."""
    target = check(url)
    end = time.monotonic() + DEADLINE
    try:
        found = [target.host] if _as_ip(target.host) else _look_up(target, end)
        with _open(target, _permitted(target, found), end) as sock:
            return _exchange(sock, target, body, headers, end)
    # The causes are dropped, since their texts quote the host or the reply.
    except TimeoutError:
        raise Unreachable(_TOO_SLOW) from None
    except ssl.SSLCertVerificationError:
        raise Unreachable(Message("The service's certificate can't be trusted.")) from None
    except ssl.SSLError:
        raise Unreachable(Message("No secure connection to the service could be made.")) from None
    except OSError:
        raise Unreachable(Message("The service couldn't be reached.")) from None
    except http.client.HTTPException:
        raise Unreachable(Message("The service's answer couldn't be read.")) from None


def _parse(url: str) -> Endpoint:
    if len(url) > LONGEST_ADDRESS:
        raise Forbidden(_TOO_LONG)
    malformed = Forbidden(Message("That isn't a web address. Copy all of it, from https:// on."))
    if not url.isprintable() or " " in url or "\\" in url:
        raise malformed
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
        if not _as_ip(host):
            host = host.removesuffix(".").encode("idna").decode().lower()
    except ValueError:
        raise malformed from None
    if port == 0 or "%" in host or len(host) > 253 or not (_as_ip(host) or _NAME.fullmatch(host)):
        raise malformed
    if parts.scheme not in ("http", "https"):
        raise Forbidden(_NOT_HTTPS)
    if "@" in parts.netloc:
        raise Forbidden(Message("The address can't have a name or password before its host."))
    tls = parts.scheme == "https"
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return Endpoint(tls, host, port or (443 if tls else 80), quote(path, safe="%/?:@!$&'()*+,;=[]"))


def _as_ip(host: str) -> _IP | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _permitted(target: Endpoint, found: list[str]) -> list[str]:
    def excepted(host: str) -> bool:
        name = str(_as_ip(host) or host)
        return any((name, port) in settings.WEBHOOK_ALLOW for port in (None, target.port))

    if excepted(target.host):
        return found
    if usable := [ip for ip in found if excepted(ip) or (target.tls and _is_public(ip))]:
        return usable
    raise Forbidden(_PRIVATE if target.tls else _NOT_HTTPS)


def _is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if ip in _NAT64:  # how a host with only IPv6 reaches IPv4
        ip = ipaddress.IPv4Address(ip.packed[-4:])
    if ip.version == 6 and ip not in _GLOBAL_UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in _NOT_PUBLIC)


def _look_up(target: Endpoint, end: float) -> list[str]:
    """Resolves the host in a thread, because the system's resolver takes no time limit."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            answer.set_result(_resolve(target.host, target.port))
        except (OSError, UnicodeError):
            answer.set_result([])

    threading.Thread(target=ask, name="resolver", daemon=True).start()
    if found := answer.result(_left(end)):
        return found
    if not target.tls and all(name != target.host for name, _ in settings.WEBHOOK_ALLOW):
        raise Forbidden(_NOT_HTTPS)
    raise Unreachable(Message("No server has the name in that address."))


def _resolve(host: str, port: int) -> list[str]:
    entries = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in entries))


def dial(address: str, port: int, seconds: float) -> socket.socket:
    sock = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
    try:
        sock.settimeout(seconds)
        sock.connect((address, port))
    except BaseException:
        sock.close()
        raise
    return sock


def _open(target: Endpoint, addresses: list[str], end: float) -> socket.socket:
    # The other family comes second, for a host whose IPv6 leads nowhere.
    first, *rest = addresses
    rest.sort(key=lambda address: (":" in address) == (":" in first))
    tries = [first, *rest[:2]]
    for address in tries:
        try:
            sock = dial(address, target.port, min(_CONNECTING, _left(end)))
            break
        except OSError:
            if address == tries[-1]:
                raise
    if not target.tls:
        return sock
    with sock:  # wrapping takes the connection out of it
        sock.settimeout(_left(end))
        return _tls().wrap_socket(sock, server_hostname=target.host)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _exchange(
    sock: socket.socket, target: Endpoint, body: bytes, headers: Mapping[str, str], end: float
) -> Reply:
    connection = http.client.HTTPConnection(target.host, target.port)
    connection.default_port = 443 if target.tls else 80  # which the Host header leaves out
    connection.auto_open = False
    connection.sock = cast(socket.socket, _LimitedSocket(sock, end))
    own = {"User-Agent": f"Domination (+{settings.SITE_URL})", "Connection": "close"}
    connection.request("POST", target.path, body, {**own, **headers})
    with connection.getresponse() as response:
        return Reply(response.status, _wait(response.getheader("Retry-After", "")))


class _LimitedSocket(io.RawIOBase):
    """A socket for `http.client`, with one deadline and a size limit for the whole reply."""

    def __init__(self, sock: socket.socket, end: float) -> None:
        self._sock, self._end, self._room = sock, end, _LONGEST_REPLY

    def sendall(self, data: bytes) -> None:
        self._sock.settimeout(_left(self._end))
        self._sock.sendall(data)

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(_LimitedSocket(self._sock, self._end))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._room <= 0:
            raise http.client.HTTPException
        self._sock.settimeout(_left(self._end))
        count = self._sock.recv_into(buffer)
        self._room -= count
        return count


def _left(end: float) -> float:
    if (seconds := end - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _wait(header: str) -> timedelta | None:
    try:
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
            seconds = float(header)
        else:
            seconds = (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError, OverflowError):
        return None
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT))

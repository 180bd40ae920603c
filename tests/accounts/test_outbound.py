"""The guard on addresses that users give. Names and routes are fakes: see `network`."""

import logging
import socket
import socketserver
import ssl
import subprocess
import threading
import traceback
from contextlib import suppress
from datetime import timedelta

import pytest

from accounts import outbound
from accounts.outbound import Forbidden, Unreachable, post
from domination_site import environment
from tests.support.outbound import OWN_PORTS

PUBLIC = "93.184.216.34"
URL = "https://chat.example/hook/s3cret?a=1"


@pytest.fixture(autouse=True)
def _sealed(monkeypatch):
    """A second fence, under the module: it holds even if the module went round `network`."""
    connect = socket.socket.connect

    def fenced(line, address):
        if address[0] != "127.0.0.1" or address[1] not in OWN_PORTS:
            pytest.fail(f"went round the guard to {address}")
        connect(line, address)

    monkeypatch.setattr(socket.socket, "connect", fenced)
    for name in ("getaddrinfo", "gethostbyname", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("went round the resolver"))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "both.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-subj /CN=chat.example -addext subjectAltName=DNS:chat.example"
    files = ["-keyout", path, "-out", path]
    subprocess.run([*command.split(), *names.split(), *files], check=True, capture_output=True)
    return path


class Server(socketserver.ThreadingTCPServer):
    tls = None
    answer = (b"HTTP/1.1 204 No Content\r\n\r\n",)

    def finish_request(self, line, _):
        with suppress(OSError), self.tls.wrap_socket(line, True) if self.tls else line as line:
            request = b""
            while not request.endswith(b"hello") and (more := line.recv(9999)):
                request += more
            self.requests.append(request)
            for piece in self.answer:
                line.sendall(piece)


@pytest.fixture
def server(network, certificate, monkeypatch):
    """It stands at chat.example's public address."""
    with Server(("127.0.0.1", 0), None) as made:
        made.requests, made.port = [], made.server_address[1]
        made.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        made.tls.load_cert_chain(certificate)
        monkeypatch.setattr(
            outbound, "_tls", lambda: ssl.create_default_context(cafile=certificate)
        )
        network.names["chat.example"] = [PUBLIC]
        network.routes[PUBLIC, 443] = made.port
        OWN_PORTS.add(made.port)
        threading.Thread(target=made.serve_forever, args=[0.01]).start()
        yield made
        OWN_PORTS.remove(made.port)
        made.shutdown()


@pytest.fixture
def allow(settings, monkeypatch):
    def change(value):
        monkeypatch.setenv("WEBHOOK_ALLOW", value)
        settings.WEBHOOK_ALLOW = environment.webhook_allow()

    return change


def test_a_call_goes_to_the_address_that_was_checked(server, network, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.example:3128")
    network.names["chat.example"] = ["10.0.0.1", PUBLIC]
    assert post(URL, b"hello", {"TTL": "60"}).ok
    assert (network.looked_up, network.dialled) == (["chat.example"], [(PUBLIC, 443)])
    lines = server.requests[0].split(b"\r\n")
    assert {b"POST /hook/s3cret?a=1 HTTP/1.1", b"Host: chat.example", b"TTL: 60"} < set(lines)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1"),
        *("169.254.1.1", "100.64.0.1", "192.0.0.9", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
        *("::", "::1", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1"),
        *("64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1"),
    ],
)
def test_a_private_address_is_never_dialled(network, address):
    network.names["chat.example"] = [address]
    for host in ("chat.example", f"[{address}]" if ":" in address else address):
        with pytest.raises(Forbidden, match="private or local"):
            post(f"https://{host}/", b"", {})
    assert network.dialled == []


@pytest.mark.parametrize(
    "url",
    [
        *("", "chat.example/x", "http://chat.example/", "ftp://chat.example/", "https:///x"),
        *("https://a:b@chat.example/", "https://chat.example:0/", "https://chat.example:99999/"),
        *("https://chat.example/\r\nA: b", "https://chat.example\\@b/", "https://[::1/"),
        *("https://a..b/", "https://[fe80::1%25lo]/", "https://chat.example/\ud800"),
        pytest.param("https://chat.example/" + "a" * 2000, id="long"),
    ],
)
def test_a_wrong_address_is_refused_without_the_network(network, url):
    with pytest.raises(Forbidden):
        post(url, b"", {})
    assert network.looked_up == network.dialled == []


def test_the_operator_can_name_exceptions(server, network, allow):
    server.tls = None
    network.names |= {"ntfy.lan": ["127.0.0.1"], "other.lan": ["10.0.0.2"]}
    for value in ("NTFY.lan", "a.example, 127.0.0.1", f"http://ntfy.lan:{server.port}/"):
        allow(value)
        assert post(f"http://ntfy.lan:{server.port}/", b"hello", {}).ok
    network.dialled.clear()
    for url in ("http://ntfy.lan/", "https://other.lan/", "http://chat.example/"):
        with pytest.raises(Forbidden):
            post(url, b"hello", {})
    assert network.dialled == []
    with pytest.raises(SystemExit, match="WEBHOOK_ALLOW"):
        allow("10.0.0.0/8")


def test_a_redirect_is_not_followed(server, network):
    server.answer = [b"HTTP/1.1 307 Go\r\nLocation: https://chat.example/next\r\n\r\n"]
    reply = post(URL, b"hello", {})
    assert (reply.status, reply.ok, len(network.dialled)) == (307, False, 1)


def test_the_certificate_must_be_for_the_name(server, network):
    network.names["other.example"] = [PUBLIC]
    with pytest.raises(Unreachable, match="certificate"):
        post("https://other.example/", b"hello", {})
    assert server.requests == []


def test_the_next_address_is_tried(server, network):
    network.names["chat.example"] = ["2606:2800::1", "2606:2800::2", "2606:2800::3", PUBLIC]
    assert post(URL, b"hello", {}).ok
    assert len(network.dialled) == 2


def _endless(start, piece, pause=0):
    yield start
    while not threading.Event().wait(pause):
        yield piece


def test_an_endless_body_is_not_read(server):
    server.answer = _endless(b"HTTP/1.1 429 Slow\r\nRetry-After: 2.5\r\n\r\n", b"x" * 999)
    assert post(URL, b"hello", {}) == outbound.Reply(429, timedelta(seconds=2.5))


def test_endless_headers_are_cut_off(server):
    server.answer = _endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n" * 99)
    with pytest.raises(Unreachable, match="couldn't be read"):
        post(URL, b"hello", {})


def test_the_deadline_covers_a_dripping_reply_and_a_silent_resolver(server, monkeypatch):
    monkeypatch.setattr(outbound, "DEADLINE", 0.2)
    server.answer = _endless(b"HTTP/1.1 200 OK\r\nA: ", b"a", pause=0.02)
    with pytest.raises(Unreachable, match="too long"):
        post(URL, b"hello", {})
    over = threading.Event()
    monkeypatch.setattr(outbound, "_resolve", lambda *_: over.wait())
    with pytest.raises(Unreachable, match="too long"):
        post(URL, b"hello", {})
    over.set()


def test_a_failure_tells_nothing_of_the_address_or_the_reply(server, caplog):
    caplog.set_level(logging.DEBUG)
    server.answer = [b"SSH-2.0-inner\r\n"]
    with pytest.raises(Unreachable) as failure:
        post(URL, b"hello", {})
    told = "".join(traceback.format_exception(failure.value)) + caplog.text
    assert not [word for word in ("s3cret", "chat.example", "inner") if word in told]

"""The site behind real nginx and Caddy, set up as docs/operators/deploying.md says."""

import http.client
import re
import ssl
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from django.urls import reverse

from domination_site import gunicorn_config
from tests.support.following import Follower, address_of
from tests.support.go_betweens import caddy, documented, nginx
from tests.support.programs import ROOT, free_port
from tests.support.site import Reply, Site
from web.request_limits import MEGABYTE, REQUEST_LIMIT

PASSWORD = "correct horse battery"
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Visitor:
    def __init__(self, site, certificate, address="127.0.0.1"):
        self.site, self.address = site, address
        self.context = ssl.create_default_context(cafile=certificate)
        self.cookies = SimpleCookie()

    def connect(self):
        return http.client.HTTPSConnection(
            "localhost",
            self.site.public_port,
            context=self.context,
            source_address=(self.address, 0),
            timeout=90,
        )

    def request(self, path, body=None, headers=None):
        """A body that is an iterator goes in chunks."""
        connection = self.connect()
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        headers = {
            "Cookie": cookies,
            "Origin": self.site.environment["SITE_URL"],
            **(headers or {}),
        }
        if "csrftoken" in self.cookies:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def sign_in(self, password=PASSWORD, headers=None):
        if "csrftoken" not in self.cookies:
            assert self.request("/accounts/login/").status == 200
        body = urlencode({"login": "ann", "password": password}).encode()
        return self.request("/accounts/login/", body, FORM | (headers or {}))


@pytest.fixture(scope="module")
def public_site(tmp_path_factory):
    port = free_port()
    variables = {"SITE_URL": f"https://localhost:{port}", "WEB_CONCURRENCY": '"1"'}
    variables["EMAIL_URL"] = tmp_path_factory.mktemp("mail").as_uri()
    with Site(tmp_path_factory.mktemp("site"), **variables) as site:
        site.public_port = port
        site.start("--only", "web")
        (site.token,) = site.make_players("ann", password=PASSWORD)
        yield site
        assert "Traceback" not in site.log


@pytest.fixture(params=[nginx, caddy])
def visit(request, public_site, tmp_path):
    with request.param(tmp_path, public_site.public_port, public_site.port) as certificate:
        # Each proxy's visitors have addresses of their own, and so rate limits of their own.
        network = "127.0.1" if request.param is nginx else "127.0.2"
        yield lambda host=1: Visitor(public_site, certificate, f"{network}.{host}")


def api(visitor, path, body):
    headers = {"Authorization": f"Bearer {visitor.site.token}", "Content-Type": "application/json"}
    return visitor.request(f"/api/v1/{path}", body, headers)


def test_a_player_signs_in_and_gets_pages_and_their_files(visit):
    visitor = visit()
    logged = len(visitor.site.log)
    assert visitor.sign_in().status == 302
    assert visitor.cookies["sessionid"]["secure"]
    page = visitor.request("/")
    assert b"ann" in page.body
    assert page.headers["Strict-Transport-Security"]
    style = re.search(r'"(/static/[^"]+\.css)"', page.body.decode())[1]
    assert "immutable" in visitor.request(style).headers["Cache-Control"]
    assert "WARNING" not in visitor.site.log[logged:]


def test_each_visitor_has_a_rate_limit_of_their_own_and_cannot_forge_another(visit):
    guesser = visit(2)
    forged = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(100))
    assert any(guesser.sign_in("", headers).status == 429 for headers in forged)
    assert visit(3).sign_in().status == 302


def test_a_game_is_made_in_chunks_and_its_open_page_hears_of_a_change(visit):
    visitor = visit()
    game = api(visitor, "games", iter([b'{"seats": 2, ', b'"title": "Chunks"}']))
    assert game.status == 201, game.body
    game_id = game.json()["id"]
    page = Follower(address_of(visitor.site, game_id), visitor.connect()).hold()
    before = page.values
    assert api(visitor, f"games/{game_id}/leave", b"{}").status in (200, 204)
    assert page.answer()["values"] != before


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_read_up_to_the_limit_and_no_further(visit, chunked):
    def send(size):
        body = b'{"seats": 99}'.rjust(size)
        return api(visit(), "games", iter([body]) if chunked else body)

    assert b"seats" in send(REQUEST_LIMIT).body
    refused = send(REQUEST_LIMIT + 1)
    assert (refused.status, "100 kB" in refused.json()["error"]) == (413, True)


def test_the_largest_record_gets_through_in_chunks(visit):
    visitor = visit(4)
    visitor.sign_in()
    record = (ROOT / "tests/records/conquest.json").read_bytes().ljust(10 * MEGABYTE)
    head = b'--cut\r\nContent-Disposition: form-data; name="record"; filename="a.json"\r\n\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    reply = visitor.request(
        reverse("upload_record"), iter([head, record, b"\r\n--cut--\r\n"]), kind
    )
    assert reply.status == 302, reply.body


@pytest.mark.parametrize("left_out", ["X-Forwarded-Proto", "proxy_set_header"])
def test_a_proxy_that_hides_https_gets_a_hint_and_no_endless_redirect(
    public_site, tmp_path, left_out
):
    location = re.sub(f".*{left_out}.*", "", documented("location /"))
    with nginx(tmp_path, public_site.public_port, public_site.port, location) as certificate:
        visitor = Visitor(public_site, certificate)
        if (reply := visitor.request("/")).status == 301:
            reply = visitor.request("/")
    assert reply.status == 400
    assert b"proxy_set_header X-Forwarded-Proto $scheme;" in reply.body
    assert "X-Forwarded-Proto" in public_site.log


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_the_doctor_passes_the_documented_lines(public_site, tmp_path, proxy):
    with proxy(tmp_path, public_site.public_port, public_site.port) as certificate:
        said = public_site.manage("doctor", SSL_CERT_FILE=str(certificate))
    assert "reaches the site through 1 proxy" in said


def test_the_doctor_names_a_missing_header_and_a_wrong_count(public_site, tmp_path):
    location = re.sub(r".*X-Forwarded-Proto.*", "", documented("location /"))
    with nginx(tmp_path, public_site.public_port, public_site.port, location) as certificate:
        result = public_site.run("doctor", SSL_CERT_FILE=str(certificate), PROXY_COUNT="2")
    assert result.returncode == 1
    assert "Have the proxy send X-Forwarded-Proto: https" in result.stdout
    assert "PROXY_COUNT is 2, but proxies added 1" in result.stdout


def test_a_wrong_chunk_is_refused_and_nothing_is_done(public_site):
    headers = {"X-Forwarded-Proto": "https", "Transfer-Encoding": "chunked"}
    headers["Authorization"] = f"Bearer {public_site.token}"
    reply = public_site.request("/api/v1/games", b'c\r\n{"seats": 2}\r\nnonsense\r\n', headers)
    assert reply.status == 400


def test_an_upload_that_breaks_off_does_nothing(public_site):
    headers = {"X-Forwarded-Proto": "https", "Authorization": f"Bearer {public_site.token}"}
    before = public_site.request("/api/v1/games", headers=headers).json()
    for framing, body in [
        ({"Transfer-Encoding": "chunked"}, b'c\r\n{"seats": 2}\r\n'),
        ({"Content-Length": "50"}, b'{"seats": 2}'),
    ]:
        connection = http.client.HTTPConnection("127.0.0.1", public_site.port)
        connection.request("POST", "/api/v1/games", body, headers | framing)
        public_site.request("/healthz")
        connection.close()
    public_site.request("/healthz")
    assert public_site.request("/api/v1/games", headers=headers).json() == before


def test_idle_connections_outlast_caddys_two_minutes():
    assert gunicorn_config.keepalive > 120

"""What holds for every request, whichever view answers it."""

from urllib.robotparser import RobotFileParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.urls import include, path, reverse

from web.request_limits import MEGABYTE, REQUEST_LIMIT, accepts_upload

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def count_bytes(request, name=""):
    return HttpResponse(str(len(request.body)))


@accepts_upload(megabytes=1)
def upload(request):
    return HttpResponse(str(request.FILES["file"].size))


urlpatterns = [
    path("form/<name>", count_bytes),
    path("api/echo", count_bytes),
    path("upload", upload),
    path("", include("domination_site.urls")),
]


def test_a_request_at_the_limit_is_read(client):
    assert client.post("/form/a", b"x" * REQUEST_LIMIT, "text/plain").text == str(REQUEST_LIMIT)


@pytest.mark.parametrize(
    ("url", "headers", "kind"),
    [
        ("/form/a", {}, "text/html"),
        ("/form/a", {"HX-Request": "true"}, "text/plain"),
        ("/api/echo", {}, "application/json"),
    ],
)
def test_a_larger_one_is_refused_in_a_form_its_sender_can_show(client, url, headers, kind):
    response = client.post(url, b"x" * (REQUEST_LIMIT + 1), "text/plain", headers=headers)
    assert response.status_code == 413
    assert response["Content-Type"].startswith(kind)
    assert "100 kB" in response.text


def test_an_upload_page_has_its_own_limit(client):
    def send(size):
        return client.post("/upload", {"file": SimpleUploadedFile("map.csv", b"x" * size)})

    assert send(MEGABYTE).text == str(MEGABYTE)
    assert send(2 * MEGABYTE).status_code == 413
    assert "1 MB" in send(2 * MEGABYTE).text


def test_a_nul_in_the_path_finds_nothing(client):
    assert client.get("/form/a%00b").status_code == 404


def test_pages_are_compressed_and_allow_no_inline_or_foreign_code(client):
    response = client.get("/rules/", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_health_follows_the_database(client):
    def fail(*_):
        raise OperationalError("gone")

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(fail):
        assert client.get("/healthz").status_code == 503


def test_crawlers_may_read_the_rules_but_not_every_position(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("any", "/rules/")
    assert not robots.can_fetch("any", reverse("replay", args=["bcdfg"]))


def test_a_page_that_names_no_icon_still_gets_one(client):
    assert client.get("/favicon.ico", follow=True)["Content-Type"] == "image/png"

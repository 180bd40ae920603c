"""The site's mail over STARTTLS and implicit TLS, with a password and a checked certificate."""

import ssl

import pytest

from accounts.models import AccountMail
from games.notices.email.sending import send_due
from tests.support.go_betweens import make_certificate
from tests.support.mail import queued
from tests.support.smtp import Smtp

LOGIN = "club@example.org", "pä$$/wörd%"


@pytest.fixture(params=["starttls", "implicit_tls"])
def server(request, tmp_path):
    certificate, key = make_certificate(tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    with Smtp(login=LOGIN, **{request.param: context}) as server:
        server.certificate = str(certificate)
        yield server


def test_the_running_site_sends_its_mail(server, new_site):
    site = new_site(
        EMAIL_URL=server.url.replace("127.0.0.1", "localhost"),
        EMAIL_FROM="Club: Domination <g@example.org>",
        SSL_CERT_FILE=server.certificate,
        WEB_CONCURRENCY="1",
    ).start()
    site.shell("from tests.support.mail import queued; queued('ada@example.org')")
    [sender] = server.wait_for("ada@example.org")["From"].addresses
    assert sender.display_name == "Club: Domination"


@pytest.mark.django_db
@pytest.mark.parametrize(("host", "is_trusted"), [("localhost", False), ("127.0.0.1", True)])
def test_a_certificate_that_does_not_fit_gets_no_password_and_costs_no_mail(
    server, settings, monkeypatch, host, is_trusted
):
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", server.certificate)
    settings.EMAIL_BACKEND = "accounts.mail.backends.SmtpBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = host, server.port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = LOGIN
    settings.EMAIL_USE_TLS = server.url.startswith("smtp+tls")
    settings.EMAIL_USE_SSL = not settings.EMAIL_USE_TLS
    queued()
    assert (send_due(), server.logins) == (0, 0)
    assert "CERTIFICATE_VERIFY_FAILED" in AccountMail.objects.get().last_error

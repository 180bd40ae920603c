"""Mail settings as operators write them either work, or are named at the start."""

import pytest

from domination_site import environment
from games.notices.email.sending import send_due
from tests.support.mail import queued


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("value", "name", "address"),
    [
        ("Club: Domination <g@example.org>", "Club: Domination", "g@example.org"),
        ('"Club: Domination" <g@example.org>', "Club: Domination", "g@example.org"),
        ('"Domination <g@example.org>"', "Domination", "g@example.org"),
        ("'Club, The [2nd] <g@example.org>'", "Club, The [2nd]", "g@example.org"),
        ('The "Isles" club <g@example.org>', 'The "Isles" club', "g@example.org"),
        ('"<Isles> \\"club\\"" <g@example.org>', '<Isles> "club"', "g@example.org"),
        ("Café: Spiele <g@bücher.example>", "Café: Spiele", "g@xn--bcher-kva.example"),
        ("g@example.org (Club)", "Club", "g@example.org"),
        ("g@example.org", "Domination", "g@example.org"),  # the site lends its name
    ],
)
def test_the_sender_arrives_as_written(monkeypatch, settings, smtp, value, name, address):
    monkeypatch.setenv("EMAIL_FROM", value)
    settings.DEFAULT_FROM_EMAIL = environment.mail_sender("example.org")
    queued()
    send_due()
    [sender] = smtp.messages[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, address)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EMAIL_FROM", "Club g@example.org"),
        ("EMAIL_FROM", "Club <g@example.org"),
        ("EMAIL_FROM", "Club <g@>"),
        ("EMAIL_FROM", "Club <@example.org>"),
        ("EMAIL_FROM", "Club <g@example..org>"),
        ("EMAIL_FROM", "Club <jürgen@example.org>"),
        ("EMAIL_FROM", "a@example.org, b@example.org"),
        ("EMAIL_FROM", "A <a@example.org>, B <b@example.org>"),
        ("EMAIL_URL", "smtp://me:hunter2%e4@host"),
        ("EMAIL_URL", "smtp://me:hunter2\udce4@host"),
        ("EMAIL_URL", "smtp://me:hunter2@mail..example.org"),
    ],
)
def test_what_cannot_work_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(environment.BadSetting, match=name) as refusal:
        environment.mail_server(), environment.mail_sender("example.org")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["'smtp://me:pä%C3%9F@host'", '"smtp://me:päß@host"'])
def test_a_url_may_be_in_quotes_and_its_password_in_any_alphabet(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    assert environment.mail_server()[:4] == ("host", 25, "me", "päß")

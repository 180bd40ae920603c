"""The players' help says what the code does, and every link to or from it arrives."""

import re
from datetime import timedelta
from html import unescape
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import resolve

from games.help import TOPICS
from games.maps.reading import read_map_file
from games.play import votes
from tests.lobby.test_site_pages import words_of

pytestmark = pytest.mark.django_db

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])


@pytest.mark.parametrize("topic", TOPICS)
def test_a_topic_is_listed_and_has_all_its_figures(client, settings, topic):
    options = {**settings.TEMPLATES[0]["OPTIONS"], "string_if_invalid": "MISSING"}
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "OPTIONS": options}]
    assert f'href="/help/{topic}/"' in client.get("/help/").text
    page = client.get(f"/help/{topic}/").text
    answers = page[page.index("<h1>") : page.index("</main>")]
    assert f"<h1>{TOPICS[topic].title}</h1>" in answers
    assert "MISSING" not in answers
    for path in re.findall(r'href="(/[^"#]*)', answers):
        assert resolve(path)


@pytest.mark.parametrize("topic", ["nothing", "base", "contents"])
def test_only_topics_are_served(client, topic):
    assert client.get(f"/help/{topic}/").status_code == 404


def test_the_figures_follow_the_code(client, monkeypatch):
    monkeypatch.setattr("games.help.MISSES_TO_FORFEIT", 7)
    monkeypatch.setattr(votes, "LONGEST_PAUSE", timedelta(days=11))
    monkeypatch.setattr("games.help.MAX_MOVES_A_TURN", 1234)
    clocks, limits = (words_of(client.get(f"/help/{topic}/")) for topic in ("time", "limits"))
    assert "After 7 missed turns in a row" in clocks
    assert "for up to 11 days" in clocks
    assert "Moves in a turn, with undos 1,234" in limits
    assert "Chat messages 20 in 1 minute" in limits


def test_a_code_lasts_as_long_as_said(client):
    words = words_of(client.get("/help/account/"))
    assert f"code that lasts {settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT // 60} minutes" in words


def test_the_sample_map_can_be_uploaded(client):
    (sample,) = re.findall(
        r'<pre id="sample">(.*?)</pre>', client.get("/help/editions/").text, re.S
    )
    assert len(read_map_file(unescape(sample).encode()).islands) == 4


def test_every_link_to_an_answer_finds_it(client):
    links = {
        link
        for template in TEMPLATES.rglob("*.html")
        for link in re.findall(r"url 'help_topic' '(\w+)' %}(?:#([\w-]+))?", template.read_text())
    }
    assert ("time", "missed") in links
    for topic, answer in links:
        assert f'id="{answer or "main"}"' in client.get(f"/help/{topic}/", follow=True).text


@pytest.mark.parametrize(
    ("old", "answer"),
    [
        ("invitations", "invite"),
        ("opponents", "find"),
        ("mail", "sent"),
        ("notifications", "on"),
        ("chat-apps", "chat-apps"),
        ("review", "review"),
    ],
)
def test_the_address_of_a_merged_topic_leads_to_its_answer(client, old, answer):
    path, _, anchor = client.get(f"/help/{old}/").url.partition("#")
    assert anchor in ("", answer)
    assert f'id="{answer}"' in client.get(path).text


def test_the_footer_leads_to_the_help(client):
    assert 'href="/help/"' in client.get("/").text.partition("<footer")[2]

"""Recognising an address, and keeping users' text plain in each app."""

import json
import re
from email.header import decode_header, make_header

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.notices.channel import ShortText
from games.notices.chat.addresses import Unusable, recognise
from games.notices.chat.formats import request_for

LINK = "https://games.example/games/x/"
LOUD = "@everyone <@12> <!channel> [a](https://x.example) **b** `c` ||d|| :e: discord.gg/f &amp;"


@pytest.mark.parametrize(
    ("pasted", "said", "kind"),
    [
        (" https://discord.com/api/webhooks/12/a-B_c\n", "", "discord"),
        ("https://canary.discordapp.com/api/v10/webhooks/12/a?thread_id=3", "slack", "discord"),
        ("<https://hooks.slack.com/services/T1/B2/c3>", "", "slack"),
        ("ntfy.sh/my-topic", "", "ntfy"),
        ("HTTPS://NTFY.example.org/topic?auth=abc", "", "ntfy"),
        ("https://chat.example/hooks/abc", "slack", "slack"),
    ],
)
def test_an_address_is_recognised(pasted, said, kind):
    assert recognise(pasted, said).kind == kind


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        ("https://discord.com/channels/1/2", "Copy Webhook URL"),
        ("discord.gg/abc", "Copy Webhook URL"),
        ("https://team.slack.com/archives/C1", "hooks.slack.com/services"),
        ("https://ntfy.sh/", "its topic"),
        ("https://discord.com.example/x", "What kind"),
        ("http://ntfy.sh/topic", "https://"),
        ("my-topic", "isn't a web address"),
    ],
)
def test_a_wrong_address_gets_advice(pasted, advice):
    with pytest.raises(Unusable, match=advice):
        recognise(pasted)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*LOUD.split(), *"\\\n\r\0#-. é😀\ud800", "=?"])).map("".join))
@example(LOUD * 50)
@example("*" * 3000)
@example("😀" * 3000)
def test_users_text_stays_text_and_fits(text):
    message = ShortText(f"T{text}", text, LINK, game_name=text)
    live = re.compile(r"@\w|://|\w\.[a-z]|:e:")

    discord = json.loads(request_for("discord", LINK, message).body)
    assert discord["allowed_mentions"] == {"parse": []}
    assert len(discord["content"]) <= 2000
    unescaped = re.sub(r"\\.", "x", discord["content"].removesuffix(LINK)).replace("**", "", 2)
    assert not re.search(r"[*`|<\[]|^[#-]", unescaped, re.MULTILINE)
    assert not live.search(discord["content"].removesuffix(LINK))

    slack = json.loads(request_for("slack", LINK, message).body)
    assert slack["mrkdwn"] is False
    assert not re.search("[<>]|&(?!amp;|lt;|gt;)", slack["text"])
    assert not live.search(slack["text"].removesuffix(LINK))

    ntfy = request_for("ntfy", LINK, message)
    assert 0 < len(ntfy.body) <= 4096
    assert re.fullmatch("[ -~]+", ntfy.headers["Title"])
    assert str(make_header(decode_header(ntfy.headers["Title"]))).startswith("T")


def test_discord_is_asked_to_wait_and_keeps_its_thread():
    request = request_for("discord", f"{LINK}?thread_id=3&wait=false", ShortText("a", "b", LINK))
    assert request.url == f"{LINK}?thread_id=3&wait=true"


def test_ordinary_sentences_go_unchanged():
    text = "Danger: 58%. Move by Friday 1 January, 05:25 UTC."
    assert request_for("ntfy", LINK, ShortText("a", text, LINK)).body == text.encode()

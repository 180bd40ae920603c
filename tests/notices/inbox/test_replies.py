import re
import textwrap
from datetime import timedelta
from email.utils import parseaddr
from html import unescape
from itertools import product
from unittest import mock

import pytest
from django.db import OperationalError
from django.test import Client

from accounts.credentials import end_credentials
from accounts.mail.compose import Mail
from accounts.mail.inbox.answered import Answered, line_marks, word_marks
from accounts.mail.inbox.incoming import parse
from accounts.mail.inbox.mailbox import Mailbox
from accounts.mail.inbox.own_words import own_words
from accounts.models import HandledReply, MailChoice, MailTopic, SentMail, User
from games.models import Game, Message, Player
from games.players.erasure import delete_account
from games.players.export import export_as_json
from games.tasks import JOBS
from tests.notices.inbox import mails
from tests.notices.inbox.mails import BLUE, as_received, read_mailbox, reply_to, turn_mail
from tests.support.games import pass_turn
from tests.support.mail import delivered

pytestmark = pytest.mark.django_db
INVITES_A_REPLY = "Reply to this email"


@pytest.fixture
def ours(imap, table, clock):
    return turn_mail(table, clock)


def blue():
    return User.objects.get(username="blue")


def chat():
    return list(Message.objects.order_by("pk").values_list("text", flat=True))


def explanations():
    return [" ".join(mail.body.split()) for mail in delivered(BLUE) if "posted" in mail.subject]


def chat_page(name="blue"):
    client = Client()
    client.force_login(User.objects.get(username=name))
    return client, client.get(f"/games/{Game.objects.get().pk}/").text


def held(name="blue"):
    found = re.findall(r'(?s)class="held-words"[^>]*>(.*?)</p>', chat_page(name)[1])
    return [unescape(words).replace("<br>", "\n") for words in found]


def tap(button, name="blue"):
    number = re.search(r'name="held" value="(\d+)"', chat_page()[1])[1]
    path = f"/games/{Game.objects.get().pk}/chat/held/"
    for _ in range(2):
        chat_page(name)[0].post(path, {"held": number, "do": button})


def test_only_the_players_own_words_reach_the_chat_from_every_program(imap, ours):
    assert "2 wood" in ours.get_body(("plain",)).get_content()
    for kind in ("plain", "html"):
        assert INVITES_A_REPLY in ours.get_body((kind,)).get_content()
    words = "Thanks, Zoë <3 & 🎲\n\nMy terms for 2030:\n- wool for ore\n- your hand off my isle"
    said = [f"{program.__name__.replace('_', ' ')}! {words}" for program in mails.PROGRAMS]
    imap.receive(*(reply_to(ours, *each) for each in zip(said, mails.PROGRAMS, strict=True)))
    read_mailbox()
    assert chat() == said
    assert {message.writer for message in Message.objects.all()} == {blue()}
    assert Player.objects.get(user__username="red").unread_messages == len(said)
    assert (imap.count(), held()) == (0, ["Blue Smith", "Blue, on the move", "Sent from my iPhone"])


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_a_translated_mail_is_left_out_of_a_reply_from_every_program(imap, table, clock, language):
    User.objects.filter(username="blue").update(language=language)
    ours = turn_mail(table, clock)
    assert ours["Content-Language"] == language
    said = [f"Schön, ¡olé! Ça va, {number} ?" for number, _ in enumerate(mails.PROGRAMS)]
    imap.receive(*(reply_to(ours, *each) for each in zip(said, mails.PROGRAMS, strict=True)))
    read_mailbox()
    assert chat() == said
    assert held() == ["Blue Smith", "Blue, on the move", "Sent from my iPhone"]


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_a_quote_is_left_out_wherever_its_lines_are_broken(table, clock, language):
    User.objects.filter(username="blue").update(language=language)
    ours = turn_mail(table, clock)
    text, html = (ours.get_body((kind,)).get_content() for kind in ("plain", "html"))
    sent = Mail(BLUE, ours["Subject"], text, html)
    answered = Answered(*parseaddr(mails.SENDER), "127.0.0.1", line_marks(sent), word_marks(sent))
    for mark, width in product(("", "> "), range(40, 80)):
        quote = textwrap.indent(mails.wrapped(text, width), mark)
        reply = f"\nGood move!\n\nAm 01.01.25 um 12:02 schrieb Domination:\n{quote}"
        assert own_words(parse(reply.encode()), answered) == ("Good move!", ""), width


def test_held_words_are_shown_to_their_writer_alone_who_posts_them_with_a_tap(imap, ours):
    imap.receive(reply_to(ours, "Deal\n--\nOr <b>not</b>", mails.outlook_on_the_web))
    read_mailbox()
    [told] = explanations()
    assert (chat(), held(), held("red")) == (["Deal"], ["Or <b>not</b>"], [])
    assert ("Or <b>not</b>" in told, "<b>not" in chat_page()[1]) == (True, False)
    tap("post", "red")
    assert chat() == ["Deal"]
    tap("post")
    assert (chat(), held()) == (["Deal", "Or <b>not</b>"], [])


def test_a_signature_is_mailed_once_and_not_shown_again_once_discarded(imap, ours):
    imap.receive(reply_to(ours), reply_to(ours))
    read_mailbox()
    assert (held(), len(explanations())) == (["Blue Smith"], 1)
    tap("discard")
    imap.receive(reply_to(ours))
    read_mailbox()
    assert (len(chat()), held(), explanations()) == (3, [], [])
    assert "Blue Smith" not in "".join(export_as_json(blue()))


def test_a_long_reply_is_held_and_posted_in_pieces(imap, ours):
    words = " ".join(["Good"] * 300)
    imap.receive(reply_to(ours, words, mails.outlook_on_the_web))
    read_mailbox()
    assert (chat(), len(explanations())) == ([], 1)
    tap("post")
    assert (len(chat()), " ".join(chat())) == (2, words)


def test_posting_a_long_reply_does_not_post_its_signature(imap, ours):
    words, signature = " ".join(["Good"] * 300), "Blue Smith\nTel. +49 30 1234567"
    imap.receive(reply_to(ours, f"{words}\n\n{signature}", mails.outlook_on_the_web))
    read_mailbox()
    tap("post")
    assert (" ".join(chat()), held()) == (words, [signature])


def test_words_typed_into_or_under_the_quote_are_not_lost(imap, ours):
    def typing_into(program):
        def edited(words, text, html):
            text = text.replace("Your hand:", f"{words}\nYour hand:") + "So long!"
            return program("Hi", text, html)

        return reply_to(ours, program.__name__, edited)

    programs = (mails.apple_in_plain_text, mails.outlook_in_plain_text, mails.quote_with_no_mark)
    imap.receive(*map(typing_into, programs))
    read_mailbox()
    assert chat() == ["Hi"] * 3
    typed = [words.removeprefix("Sent from my iPhone").split() for words in held()]
    assert typed == [[program.__name__, "So", "long!"] for program in programs]


def test_no_tail_of_our_mail_shows_the_hand_or_a_link(imap, ours):
    """As when someone deletes the top of a quote that their program doesn't mark."""
    lines = ours.get_body(("plain",)).get_content().splitlines()
    imap.receive(
        *(
            reply_to(ours, "Hi\n\n" + "\n".join(lines[start:]), lambda words, *_: (words, None))
            for start, line in enumerate(lines)
            if "hand" in line or "http" in line
        )
    )
    read_mailbox()
    assert set(chat()) == {"Hi"}


def test_a_line_that_begins_like_ours_is_posted_or_held(imap, ours):
    like_ours = "Hi\nYour castle is safe for now, Red\nBut not for long"
    imap.receive(*(reply_to(ours, like_ours, program) for program in mails.PROGRAMS))
    read_mailbox()
    assert chat() == ["Hi" if way is mails.below_the_quote else like_ours for way in mails.PROGRAMS]
    assert "Your castle is safe for now, Red\nBut not for long" in held()
    imap.receive(reply_to(ours, "Look\nYour hand: is it all wool?", mails.outlook_with_word))
    read_mailbox()
    assert (chat()[-1], held()[-1]) == ("Look", "Your hand: is it all wool?")


def test_a_pasted_link_of_ours_is_not_posted_and_others_are(imap, ours, settings):
    link = ours["List-Unsubscribe"].strip("<>")
    filtered = "https://safe.example/?url=" + link.replace("/", "%2F").replace(":", "%3A")
    words = f"See {link} or {filtered} or https://example.net/a\nat {link[:40]}\n{link[40:]}"
    invitation = f"{settings.SITE_URL}/join/another-game/"
    imap.receive(reply_to(ours, f"{words}\nor {invitation}", mails.outlook_on_the_web))
    read_mailbox()
    assert chat() == ["See or or https://example.net/a\nat\nor"]
    assert held() == [f"{filtered}\n{invitation}"]


@pytest.mark.parametrize("crashing", ["games.notices.email.replies.say", "delete"])
def test_a_reply_is_posted_once_whatever_fails_and_however_often_it_comes(imap, ours, crashing):
    reply = reply_to(ours, program=mails.outlook_on_the_web)
    imap.receive(reply, reply)
    crash = mock.patch.object(Mailbox, crashing) if crashing == "delete" else mock.patch(crashing)
    with crash as failing:
        failing.side_effect = OperationalError
        with pytest.raises(OperationalError):
            read_mailbox()
    read_mailbox()
    assert (chat(), imap.count(), explanations()) == (["Good move!"], 0, [])


def test_robots_get_neither_a_place_in_the_chat_nor_an_answer(imap, ours):
    signs = [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"X_Autoreply": "yes"},
        {"Return_Path": "<>"},
        {"Subject": "Automatic reply: [Your turn] Friday night"},
        {"Subject": "=?utf-8?b?UmVzcHVlc3RhIGF1dG9tw6F0aWNhOiBIaQ==?="},
        {"Subject": "Réponse automatique : Hi"},
    ]
    imap.receive(*(reply_to(ours, "I am away", **sign) for sign in signs))
    by_hand = {"Auto_Submitted": "no", "Subject": "Re: [Your turn] Out of office"}
    imap.receive(reply_to(ours, program=mails.outlook_on_the_web, **by_hand))
    read_mailbox()
    assert (chat(), explanations()) == (["Good move!"], [])


def test_a_forged_reply_address_is_left_alone_and_unread(imap, ours):
    address = ours["Reply-To"].addresses[0].addr_spec
    red = User.objects.get(username="red")
    as_red = address.replace(f"+{blue().pk}-", f"+{red.pk}-")
    imap.receive(reply_to(ours, To=as_red, From=red.email), b"Subject: For the operator\n\nHello")
    assert (read_mailbox(), read_mailbox()) == (2, 0)
    assert (chat(), delivered(), imap.count("UNSEEN")) == ([], [], 2)


def nested(ours):
    head = f"From: {BLUE}\nTo: {ours['Reply-To']}\n"
    level = "Content-Type: multipart/mixed; boundary={0}\n\n--{0}\n"
    return (head + "".join(map(level.format, range(5000))) + "\nHi").encode()


def with_a_photo(ours):
    reply = reply_to(ours)
    reply.add_attachment(bytes(1_000_000), "image", "jpeg")
    return reply


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda ours: reply_to(ours, From="red@example.com"), "came from another email address"),
        (lambda ours: reply_to(ours, From=f'"{BLUE}" <red@example.com>'), "another email address"),
        (lambda ours: reply_to(ours, "", mails.below_the_quote), "no words of your own"),
        (lambda ours: reply_to(ours, "Good " * 2100), "over 10,000 characters"),
        (lambda ours: reply_to(ours, To="games@example.org"), "says so at the bottom"),
        (nested, "too many parts"),
        (with_a_photo, "over 1 MB"),
    ],
)
def test_the_player_learns_why_a_reply_was_not_posted(imap, ours, make, why):
    imap.receive(make(ours))
    read_mailbox()
    [told] = delivered()
    assert (chat(), told.to) == ([], [BLUE])
    assert why in " ".join(told.body.split())
    assert "Good" not in told.body


def test_explanations_are_few_and_an_answer_to_one_gets_none(imap, ours):
    imap.receive(reply_to(ours, "", mails.below_the_quote))
    read_mailbox()
    [told] = map(as_received, delivered())
    assert (told["Reply-To"], told["Auto-Submitted"]) == (None, "auto-generated")
    imap.receive(reply_to(told, "A robot that doesn't say so"))
    read_mailbox()
    assert delivered() == []
    imap.receive(*(reply_to(ours, "", mails.below_the_quote) for _ in range(8)))
    read_mailbox()
    assert len(explanations()) == 4


def test_a_reply_address_ends_with_the_accounts_other_credentials(imap, ours):
    end_credentials(blue())
    imap.receive(reply_to(ours))
    read_mailbox()
    [told] = explanations()
    assert (chat(), "can no longer reply" in told) == ([], True)


def test_what_is_kept_is_exported_and_pruned(imap, ours, clock):
    imap.receive(reply_to(ours))
    read_mailbox()
    assert f'"mail_sent": [{{"address": "{BLUE}"' in "".join(export_as_json(blue()))
    assert '"text": "Blue Smith"' in "".join(export_as_json(blue()))
    delivered()
    clock.shift(timedelta(days=31))
    next(job for job in JOBS if job.name == "games.tidy").work()
    assert (SentMail.objects.count(), HandledReply.objects.count(), held()) == (0, 0, [])
    imap.receive(reply_to(ours, "Too late"))
    read_mailbox()
    [told] = explanations()
    assert (chat(), "over 30 days old" in told) == (["Good move!"], True)


def test_a_deleted_account_leaves_nothing_and_says_nothing(imap, ours):
    user = blue()
    imap.receive(reply_to(ours, ""))
    read_mailbox()
    delivered()
    delete_account(user)
    assert not user.held_words.exists()
    imap.receive(reply_to(ours))
    read_mailbox()
    assert (user.sent_mail.count(), chat(), delivered(BLUE), imap.count()) == (0, [], [], 0)


def test_a_digest_invites_no_reply(imap, table, clock):
    User.objects.update(mail_choices={MailTopic.TURN: MailChoice.DIGEST})
    pass_turn(table)
    clock.shift(timedelta(minutes=2))
    delivered()
    clock.shift(timedelta(hours=21))
    [digest] = delivered(BLUE)
    assert "Reply-To" not in digest.extra_headers
    assert INVITES_A_REPLY not in digest.body


@pytest.mark.parametrize("lack", ["mailbox", "replies", "company"])
def test_a_mail_invites_a_reply_only_if_it_would_be_read(dovecot, set_imap_url, table, clock, lack):
    if lack != "mailbox":
        set_imap_url(dovecot.url + ("?replies=off" if lack == "replies" else ""))
    table = pass_turn(table)
    if lack == "company":
        Player.objects.filter(user__username="red").update(user=None, bot="easy")
    clock.shift(timedelta(minutes=2))
    [mail] = delivered(BLUE)
    assert "Reply-To" not in mail.extra_headers
    assert INVITES_A_REPLY not in mail.body + mail.alternatives[0].content
    is_tracked = "X-Domination-Token" in mail.extra_headers
    assert is_tracked == (lack != "mailbox")


def test_the_help_offers_replies_only_where_they_are_read(client, dovecot, set_imap_url):
    assert "Can I answer" not in client.get("/help/alerts/").text
    set_imap_url(dovecot.url)
    assert "Yes, for 30 days" in client.get("/help/alerts/").text
    assert re.search(r"reply by email</th>\s*<td>1 MB", client.get("/help/limits/").text)

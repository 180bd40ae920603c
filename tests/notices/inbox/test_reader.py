"""The mail reader alone."""

from dataclasses import replace
from email.message import EmailMessage

import pytest

from accounts.mail.compose import Mail
from accounts.mail.inbox.answered import Answered, line_marks, word_marks
from accounts.mail.inbox.incoming import parse
from accounts.mail.inbox.own_words import own_words

LONG = "Red took Frosthold from you with an army, and then built a boat there."
OURS = Mail("", "Your turn", f"Your hand: 2 wood.\n{LONG}", "")
ANSWERED = Answered(
    "Domination", "games@example.org", "games.example.org", line_marks(OURS), word_marks(OURS)
)
GERMAN = (
    "Viele Grüße\n\nHans Müller\nMusterstr. 1\n\nTel.: +49 (0)30 / 123 45 67\nP.S. Du bist dran"
)


@pytest.mark.parametrize(
    ("kind", "body", "words"),
    [
        ("plain; charset=iso-8859-1", b"Zo\xeb\x92s", "Zoë’s"),
        ("plain; charset=iso-2022-jp", "島".encode("iso-2022-jp"), "島"),
        ("plain; charset=iso-8859-8-i", "שלום".encode("iso-8859-8"), "שלום"),
        ("plain; charset=windows-874", "เกาะ".encode("cp874"), "เกาะ"),
        ("plain; charset=windows-31j", "島①".encode("cp932"), "島①"),
        ("plain; charset=gb2312", "島".encode("gbk"), "島"),
        ("plain", "Zoë".encode(), "Zoë"),
        ("plain; charset=nonsense", b"Hi", "Hi"),
        ("plain; charset=punycode", b"Hi-there", "Hi-there"),
        ("plain; format=flowed", b"One \r\nline\r\n-- \r\nBlue", "One line"),
        ("plain", b"Hi\n\n1 Jan 2030 Domination <games@example.org>\n> 2 wood", "Hi"),
        (
            "plain",
            b"> Roll?\nYes\n> Trade?\nNo\n\nBest regards,\nBlue",
            "Yes\nNo\n\nBest regards,\nBlue",
        ),
        ("plain", b"Thanks\n\nYour hand: 2 wood.", "Thanks"),
        ("html", b"<![odd[ x ]]>Hi<script>x</script><blockquote>2 wood", "Hi"),
        ("html", b"<pre>One\nTwo</pre><a href='https://games.example.org/x", "One\nTwo"),
    ],
)
def test_odd_bodies(kind, body, words):
    mail = parse(f"Content-Type: text/{kind}\n\n".encode() + body)
    assert own_words(mail, ANSWERED).text == words


@pytest.mark.parametrize(
    "typed",
    [
        "Good move.\n\nRegards,\nBlue\n\nP.S. I want wool",
        "Sent from my castle: three armies",
        "Oh no\n>:( that was my island",
        "My plan for Domination:\n- wool\n- ore",
        "I rolled 1 2 3 4 5 6 6 on 2030-01-02 and 03.01.2030 12:30",
        "Back on 03.01.30",
        "Look\n\nhttps://www.example.net/watch?v=abc",
    ],
)
def test_typed_words_are_posted_above_and_straight_under_the_quote(typed):
    quote = f"> Your hand: 2 wood.\n> {LONG}"
    for body in (f"{typed}\n\n{quote}", f"{quote}\n{typed}", f"{quote}\n{typed}\n{quote}"):
        assert tuple(own_words(parse(f"\n{body}".encode()), ANSWERED)) == (typed, "")


@pytest.mark.parametrize(
    ("posted", "between", "held"),
    [
        ("Guter Zug!\n\nIch will Wolle.", "\n\n", GERMAN),
        ("Bien joué", "\n", "Zoë\n06.12.34.56.78"),
        ("いいね", "\n\n", "山田\n電話：０３－１２３４－５６７８"),
        ("حسنا", "\n\n", "هاتف ٠٥٠١٢٣٤٥٦٧"),
        ("Hey", "\n\n", "Jógvan\nTlf. 21 34 56"),
        ("Hallo", "\n\n", "Hans\nT 030·1234·567"),
        ("Deal", "\n> ", "go Domination"),
        ("Hej", "\n\n", "Åsa\nasa@example.se"),
        ("Hi", "\n\n", "Blue Ltd\n1 High Street, London N1 9GU"),
        ("", "", "Call me on 0171 2345678"),
        ("Deal", "\n--\n", "if you add an ore"),
        ("Deal", "\n____________\n", "if you add an ore"),
        ("Deal", "\n", "--- or not ---"),
        ("Deal", "\n\n", "Sent from my castle"),
        ("Deal", "\n> ", "you said two wool"),
        ("", f"> {LONG}\n", "wood"),
        ("Deal", "\n> ", f"{LONG} Traitor!"),
    ],
)
def test_what_is_not_posted_is_held(posted, between, held):
    mail = parse(f"\n{posted}{between}{held}".encode())
    assert tuple(own_words(mail, ANSWERED)) == (posted, held)


@pytest.mark.parametrize(
    ("above", "is_typed"),
    [
        ("See you on 3.1.2030\nDomination wrote:", True),
        ("My aim for 2030 is Domination:", True),
        ("Domination rules:", True),
        ("Game: Domination\nScore: 5 to 3", True),
        ("On Tue, 1 Jan 2030, Domination wrote:", False),
        ("On 1 Jan 2030 at 12:02,\nDomination wrote:", False),
        ("From: Domination\nSent: 1 January 2030 12:02", False),
    ],
)
def test_what_only_looks_like_the_heading_of_a_quote_is_held(above, is_typed):
    mail = parse(f"\nHi\n{above}\n> Your hand: 2 wood.\n> {LONG}".encode())
    assert tuple(own_words(mail, ANSWERED)) == ("Hi", above if is_typed else "")


def test_older_ios_mail_marks_typed_paragraphs_as_a_signature():
    paragraphs = ("Two", "Sent from my iPhone")
    html = "One" + "".join(f'<div id="AppleMailSignature">{each}</div>' for each in paragraphs)
    mail = parse(f"Content-Type: text/html\n\n{html}".encode())
    assert own_words(mail, ANSWERED).text == "One\nTwo"


def test_words_after_a_picture_are_read():
    mail = EmailMessage()
    mail.set_content("Look")
    mail.add_attachment(b"", "image", "png", disposition="inline")
    mail.add_attachment("at this", disposition="inline")
    assert own_words(parse(bytes(mail)), ANSWERED).text.split() == ["Look", "at", "this"]


@pytest.mark.parametrize(
    "rest",
    [
        b"\n" * 100_000,
        b"Content-Type: message/rfc822\n\n" * 1000,
        b"Content-Type: multipart/mixed; boundary=a\n\n" + b"--a\n\n" * 1000,
    ],
    ids=["lines", "depth", "parts"],
)
def test_of_a_costly_mail_only_the_headers_are_read(rest):
    mail = parse(b"From: blue@example.com\n" + rest)
    assert (mail.is_too_big, mail.sender) == (True, "blue@example.com")


def test_a_mail_with_two_senders_has_none():
    assert parse(b"From: blue@example.com\nFrom: red@example.com\n\n").sender == ""


@pytest.mark.parametrize("name", ["Domination", "Harbour Game Club"])
def test_a_site_name_of_any_length_heads_a_quote(name):
    """With no date or address, the player may have typed the heading, so it is held."""
    mail = parse(f"\nHi\n\n{name} wrote:\n> {LONG}".encode())
    assert tuple(own_words(mail, replace(ANSWERED, name=name))) == ("Hi", f"{name} wrote:")

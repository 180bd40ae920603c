"""The mail reader alone, on what no mail program would write."""

import pytest

from accounts.mail._inbox.incoming import parse
from accounts.mail._inbox.own_words import Answered, own_words

ANSWERED = Answered("Domination", "games@example.org", "games.example.org")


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
        ("plain", b"> Roll?\nYes\n> Trade?\nNo\n\nBest regards,\nBlue", "Yes\nNo"),
        ("plain", b"Thanks\n\nYour hand: 2 wood.", "Thanks"),
        ("html", b"<![odd[ x ]]>Hi<script>x</script><blockquote>2 wood", "Hi"),
        ("html", b"<pre>One\nTwo</pre><a href='https://games.example.org/x", "One\nTwo"),
    ],
)
def test_odd_bodies(kind, body, words):
    mail = parse(f"Content-Type: text/{kind}\n\n".encode() + body)
    assert own_words(mail, ANSWERED).text == words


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

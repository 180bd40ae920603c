"""Replies and bounces, in the shapes that mail programs and servers give them."""

import re
import textwrap
from datetime import timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape
from uuid import uuid4

from games.engine.cards import cards
from games.tasks import JOBS
from tests.support.games import arrange, load_dice, pass_turn
from tests.support.mail import delivered

SENDER = "Domination <games@example.org>"
BLUE = "blue@example.com"
_FROM = escape(SENDER)
_GMAIL = f"On Tue, Jan 1, 2030 at 12:02\u202fPM {SENDER} wrote:"
_APPLE = f"On 1 Jan 2030, at 12:02, {SENDER} wrote:"
_OUTLOOK = f"From: {SENDER}\nSent: Tuesday, January 1, 2030 12:02 PM\nTo: {BLUE}\nSubject: Hi"


def read_mailbox():
    return next(job for job in JOBS if job.name == "games.read_mail").work()


def as_received(sent):
    return message_from_bytes(sent.message().as_bytes(), policy=policy.default)


def turn_mail(table, clock):
    """Blue's, who holds 2 wood and 1 ore."""
    load_dice(table, 3)
    arrange(pass_turn(table), hands={1: cards(wood=2, ore=1)})
    clock.shift(timedelta(minutes=2))
    [mail] = delivered(BLUE)
    return as_received(mail)


def _quoted(text, mark="> "):
    return textwrap.indent(text, mark, lambda _: True)


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def _breaks(text):
    return escape(text).replace("\n", "<br>")


# Each takes the player's words and our mail's two bodies, and gives the reply's.
def gmail(words, text, html):
    return (
        f"{words}\n\nBlue Smith\n\n{wrapped(_GMAIL, 50)}\n\n{_quoted(text)}",
        f'<div dir="ltr"><div>{_breaks(words)}</div><div><br></div><div class="gmail_signature" '
        'data-smartmail="gmail_signature">Blue Smith</div></div><br><div class="gmail_quote">'
        f'<div class="gmail_attr">{escape(_GMAIL)}<br></div>'
        f'<blockquote class="gmail_quote">{html}</blockquote></div>',
    )


def gmail_in_plain_text(words, text, html):
    return f"{words}\n\n{wrapped(_GMAIL, 50)}\n>\n{_quoted(text)}\n\n-- \nBlue Smith", None


def iphone(words, text, html):
    return None, (
        f'<html><body dir="auto">{_breaks(words)}<br id="lineBreakAtBeginningOfSignature">'
        '<div dir="ltr">Blue, on the move</div><div dir="ltr"><br><blockquote type="cite">'
        f'{escape(_APPLE)}<br><br></blockquote></div><blockquote type="cite">\ufeff{html}'
        "</blockquote></body></html>"
    )


def apple_in_plain_text(words, text, html):
    return f"{words}\n\nSent from my iPhone\n\n> {_APPLE}\n> \n{_quoted(text)}", None


def outlook_on_the_web(words, text, html):
    return f"{words}\n{'_' * 32}\n{_OUTLOOK}\n\n{text}", (
        '<html><head><style style="display:none;">P {margin-top:0}</style></head><body>'
        f'<div class="elementToProof">{_breaks(words)}</div><div id="appendonsend"></div><hr>'
        f'<div id="divRplyFwdMsg">{_breaks(_OUTLOOK)}</div><div>{html}</div></body></html>'
    )


def outlook_with_word(words, text, html):
    lines = "".join(
        f"<p class=MsoNormal>{escape(line) or '&nbsp;'}<o:p></o:p></p>"
        for line in words.splitlines()
    )
    return None, (
        "<html><head><!--[if gte mso 9]><xml><o:shapedefaults /></xml><![endif]--></head><body>"
        f"<![if !supportLists]><![endif]>{lines}<p class=MsoNormal><o:p>&nbsp;</o:p></p><div><p>"
        f"<b>Von:</b> {_FROM}<br><b>Gesendet:</b> Dienstag, 1. Januar 2030<br></p></div>{html}"
    )


def outlook_in_plain_text(words, text, html):
    return f"{words}\n\n-----Original Message-----\n{_OUTLOOK}\n\n{text}", None


def below_the_quote(words, text, html):
    return f"Am 01.01.30 um 12:02 schrieb Domination:\n{_quoted(text)}\n\n{words}\n", None


def quote_wrapped_again(words, text, html):
    return f"{words}\n\n{_APPLE}\n{wrapped(_quoted(text), 70)}", None


def quote_with_no_mark(words, text, html):
    return f"{words}\n\n2030年1月1日 12:02 {SENDER}:\n{wrapped(text, 45)}", None


def html_quote_with_no_mark(words, text, html):
    body = re.sub(r"(?s).*<body", "<div", html)
    return None, f"{_breaks(words)}<br><br>Le 1 janv. 2030, {_FROM} a écrit :<br>{body}"


PROGRAMS = (
    *(gmail, gmail_in_plain_text, iphone, apple_in_plain_text, outlook_on_the_web),
    *(outlook_with_word, outlook_in_plain_text, below_the_quote, quote_wrapped_again),
    *(quote_with_no_mark, html_quote_with_no_mark),
)


def reply_to(ours, words="Good move!", program=gmail, **headers):
    bodies = (ours.get_body((kind,)).get_content() for kind in ("plain", "html"))
    text, html = program(words, *bodies)
    reply = EmailMessage()
    usual = {
        "From": f'"Smith, Blue" <{BLUE.title()}>',
        "To": ours["Reply-To"] or ours["From"],
        "Subject": f"Re: {ours['Subject']}",
        "Message-ID": f"<{uuid4()}@example.com>",
        "In-Reply-To": ours["Message-ID"],
    }
    for name, value in (usual | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        reply[name] = str(value)
    reply.set_content(text or html, "plain" if text else "html")
    if text and html:
        reply.add_alternative(html, "html")
    return reply


def _head(ours):
    return bytes(ours).decode().partition("\n\n")[0]


def report(ours, said="550 5.1.1 User unknown", action="failed", to=BLUE, whole=True):
    """As Postfix, Gmail and Exchange write it."""
    copy = f"message/rfc822\n\n{ours}" if whole else f"text/rfc822-headers\n\n{_head(ours)}"
    return (
        "Return-Path: <>\nFrom: MAILER-DAEMON@example.com\nTo: games@example.org\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="B"\n\n'
        "--B\n\nYour message could not be delivered.\n"
        "--B\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.com\n\n"
        f"Final-Recipient: rfc822; {to}\nAction: {action}\nStatus: {said[0]}.0.0\n"
        f"Diagnostic-Code: smtp; {said}\n\n--B\nContent-Type: {copy}\n--B--\n"
    ).encode()


# Each server's notice, with {} for the address; and the line that staff should see.
PLAIN_BOUNCES = {
    "Exim": (
        "This is a permanent error. The following address(es) failed:\n\n  {}\n"
        "    SMTP error from remote mail server after RCPT TO:\n    550 5.1.1 User unknown\n\n"
        "------ This is a copy of the message, including all the headers. ------",
        "550 5.1.1 User unknown",
    ),
    "qmail": (
        "Hi. This is the qmail-send program.\nThis is a permanent error; I've given up.\n\n"
        "<{}>:\nSorry, no mailbox here by that name. (#5.1.1)\n\n"
        "--- Below this line is a copy of the message.",
        "Sorry, no mailbox here by that name. (#5.1.1)",
    ),
    "Yahoo": (
        "Sorry, we were unable to deliver your message to the following address.\n\n"
        "<{}>:\nNo MX or A records for example.com\n\n"
        "--- Below this line is a copy of the message.",
        "No MX or A records for example.com",
    ),
    "GMX": (
        'The following address failed:\n\n"{}":\ndelivery retry timeout exceeded\n\n\n'
        "--- The header of the original message is following. ---",
        "delivery retry timeout exceeded",
    ),
}


def plain_bounce(ours, notice, subject="failure notice"):
    return (
        "From: Mail Delivery System <Mailer-Daemon@example.com>\nTo: games@example.org\n"
        f"Subject: {subject}\n\n{notice.format(BLUE)}\n\n{ours}"
    ).encode()

"""Putting a reply to a game's mail into its chat, or telling the player why not."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.utils.crypto import salted_hmac

from accounts.links import site_link
from accounts.mail._inbox import sent as sent_mail
from accounts.mail._inbox.incoming import MOST_BYTES, Incoming
from accounts.mail._inbox.own_words import own_words
from accounts.mail.compose import compose
from accounts.models import AccountMail, HandledReply, SentMail, User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.mail.recheck import can_be_mailed
from games.services.chat import say

logger = logging.getLogger(__name__)

_EXPLANATIONS = Limit("reply-not-posted", 5, timedelta(days=1))
_TOO_OLD = (
    f"The mail that you answered takes no more replies. It is over {sent_mail.KEPT_FOR.days} days "
    "old, or your password or address has changed since."
)
_OTHER_SENDER = "It came from another address. We post only what comes from this one."
_TOO_BIG = (
    f"It was over {MOST_BYTES // 10**6} MB, or had too many parts or lines. The chat takes only "
    "text, so leave out any attachments."
)
_NO_WORDS = "We found no words of your own in it. Write them at the top, above the quoted mail."
_LIKE_OURS = (
    "A line of your reply began like one of our mail. To keep your hand secret, we left out that "
    "line and all below it."
)
_NO_CHAT = "Only a mail that says so at its foot takes replies, at the address that Reply fills in."
_OUR_FAULT = "Something went wrong on our side."


@transaction.atomic
def take_reply(mail: Incoming) -> bool:
    """True if the mail came to a reply address, and so is nobody else's to read."""
    if not (addressed := sent_mail.reply_address_in(mail)):
        _answer_stray_reply(mail)
        return False
    user, sent = addressed
    if mail.is_from_a_robot or not user.is_active or not _is_new(mail, user):
        return True
    try:
        _post(mail, user, sent)
    except Refusal as refusal:
        _explain(user, str(refusal), sent)
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("A reply of user %s could not be posted", user.pk)
        _explain(user, _OUR_FAULT, sent)
    return True


def _post(mail: Incoming, user: User, sent: SentMail | None) -> None:
    if not sent or sent.credentials_epoch != user.credentials_epoch:
        raise Refusal("too_old", _TOO_OLD)
    if mail.sender != user.email.lower():
        raise Refusal("other_sender", _OTHER_SENDER)
    if mail.is_too_big:
        raise Refusal("too_big", _TOO_BIG)
    words = own_words(mail, sent_mail.as_answered(sent))
    if not words.text:
        raise Refusal("empty", _LIKE_OURS if words.is_cut else _NO_WORDS)
    say(sent.chat, user, words.text)
    if words.is_cut:
        _write(user, "Only part of your reply was posted", _LIKE_OURS, sent)


def _answer_stray_reply(mail: Incoming) -> None:
    """Such as one to a digest. An explanation isn't about games, so none leads to another."""
    if not sent_mail.takes_replies() or mail.is_from_a_robot:
        return
    sent = sent_mail.sent_before(mail)
    is_theirs = sent and sent.is_about_games and mail.sender == sent.user.email.lower()
    if sent and is_theirs and _is_new(mail, sent.user):
        _explain(sent.user, _NO_CHAT, sent)


def _is_new(mail: Incoming, user: User) -> bool:
    key = salted_hmac("reply", ascii([user.pk, mail.identity]), algorithm="sha256").hexdigest()
    return HandledReply.objects.get_or_create(key=key)[1]


def _explain(user: User, reason: str, sent: SentMail | None) -> None:
    says = f"Your reply didn't reach the game's chat. {reason}"
    _write(user, "Your reply wasn't posted", says, sent)


def _write(user: User, subject: str, says: str, sent: SentMail | None) -> None:
    """To the account's own address and with none of the reply's text, since anyone may forge it."""
    if not (can_be_mailed(user) and _EXPLANATIONS.allows(user.pk)):
        return
    game_id = sent.chat if sent else ""
    context = {
        "says": says,
        "button": "Open the game" if game_id else "Open your games",
        "link": site_link("game", game_id) if game_id else site_link("my_games"),
        "footnote": "You can write in the chat there. A reply to this mail isn't posted.",
    }
    mail = compose(user.email, subject, "account", context)
    AccountMail.objects.create(
        address=mail.address, subject=mail.subject, text=mail.text, html=mail.html
    )

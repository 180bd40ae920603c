"""Posts a reply to a game's mail in its chat, or tells the player why not."""

import logging
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.links import site_link
from accounts.mail.account_mail import queue_composed
from accounts.mail.compose import compose
from accounts.mail.inbox import sent as inbox_sent
from accounts.mail.inbox.incoming import MOST_BYTES, Incoming
from accounts.mail.inbox.own_words import own_words
from accounts.models import HandledReply, SentMail, User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.engine.text import printable
from games.notices.reader import writing_to
from games.notices.recheck import can_be_mailed
from games.play.chat import say
from languages.messages import Message, t

logger = logging.getLogger(__name__)

_EXPLANATIONS = Limit("reply-not-posted", 5, timedelta(days=1))
_NOT_POSTED = Message("Your reply wasn't posted")
_TOO_OLD = Message(
    "You can no longer reply to that email. It is over {count} day "
    "old, or your password or email address has changed since.",
    "You can no longer reply to that email. It is over {count} days "
    "old, or your password or email address has changed since.",
    count=inbox_sent.KEPT_FOR.days,
)
# Translators: "it" is the player's reply by email.
_OTHER_SENDER = Message("It came from another email address. Please reply from this one.")
# Translators: "it" is the player's reply by email.
_TOO_BIG = Message(
    "It was over {size} MB, or had too many parts or lines. The chat takes only "
    "text, so leave out any attachments.",
    size=MOST_BYTES // 10**6,
)
# Translators: "it" is the player's reply by email.
_NO_WORDS = Message("We found no words of your own in it. Write them at the top, above our email.")
_LONGEST = 10_000
# Translators: "it" is the player's reply by email.
_TOO_LONG = Message(
    "It was over {count} character long.", "It was over {count} characters long.", count=_LONGEST
)
_HOLDS = Limit("reply-held", 50, timedelta(days=1))
_HELD = Message(
    "We don't post words that may be private, such as a signature, a phone number or a part of "
    "our email."
)
_NO_CHAT = Message(
    "You can only reply to an email that says so at the bottom. Use your Reply button, and "
    "don't change the address."
)
_OUR_FAULT = Message("Something went wrong on our side.")


@transaction.atomic
def take_reply(mail: Incoming) -> bool:
    """Handles an incoming mail. Returns True if it came to a reply address and can be deleted."""
    if not (addressed := inbox_sent.reply_address_in(mail)):
        _answer_stray_reply(mail)
        return False
    user, sent = addressed
    if mail.is_from_a_robot or not user.is_active or not _is_new(mail, user):
        return True
    with writing_to(user):
        try:
            _post(mail, user, sent)
        except Refusal as refusal:
            _explain(user, refusal.reason, sent)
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
    words = own_words(mail, inbox_sent.as_answered(sent))
    text, held = printable(words.text), printable(words.held)
    if not (text or held):
        raise Refusal("empty", _NO_WORDS)
    if len(text + held) > _LONGEST:
        raise Refusal("too_long", _TOO_LONG)
    try:
        say(sent.chat, user, text, sent.answers)
    except Refusal as refusal:
        if refusal.code not in ("empty", "too_long", "rate_limited"):
            raise
        if text:
            _hold(user, sent, text, str(refusal))
    if held:  # on its own, so that no tap on other words posts a phone number
        _hold(user, sent, held, str(_HELD), is_part=bool(text))


def _hold(user: User, sent: SentMail, text: str, why: str, is_part: bool = False) -> None:
    """Keeps text back for its writer to post. They are asked only once about a signature."""
    mark = salted_hmac("held", ascii([user.pk, text]), algorithm="sha256").hexdigest()
    same = user.held_words.filter(mark=mark)
    is_known = same.update(at=timezone.now()) and is_part
    if is_known and same.filter(Q(text="") | Q(chat=sent.chat)).exists():
        return
    if _HOLDS.allows(user.pk):
        user.held_words.update_or_create(
            chat=sent.chat, answers=sent.answers, mark=mark, defaults={"text": text}
        )
        advice = t("Only you can see these words. You can post them from the game's chat:")
    elif sent.answers:
        advice = t("To send these words, choose their reader in the game's chat and copy them in:")
    else:
        advice = t("To post these words, copy them into the game's chat:")
    if not is_known:
        subject = t("Part of your reply wasn't posted") if is_part else str(_NOT_POSTED)
        _write(user, subject, f"{why} {advice}", sent, quoted=text)


def _answer_stray_reply(mail: Incoming) -> None:
    """Explains that the answered mail, such as a digest, takes no replies.

    An explanation isn't about games, so none leads to another.
    """
    if not inbox_sent.takes_replies() or mail.is_from_a_robot:
        return
    sent = inbox_sent.sent_before(mail)
    is_theirs = sent and sent.is_about_games and mail.sender == sent.user.email.lower()
    if sent and is_theirs and _is_new(mail, sent.user):
        with writing_to(sent.user):
            _explain(sent.user, _NO_CHAT, sent)


def _is_new(mail: Incoming, user: User) -> bool:
    key = salted_hmac("reply", ascii([user.pk, mail.identity]), algorithm="sha256").hexdigest()
    return HandledReply.objects.get_or_create(key=key)[1]


def _explain(user: User, reason: Message, sent: SentMail | None) -> None:
    says = t("Your reply didn't reach the game's chat.")
    if sent and sent.answers:
        says = t("Your private reply wasn't sent.")
    _write(user, str(_NOT_POSTED), f"{says} {reason}", sent)


def _write(user: User, subject: str, says: str, sent: SentMail | None, quoted: str = "") -> None:
    """Mails the account's own address, since anyone may forge a reply's sender."""
    if not (can_be_mailed(user) and _EXPLANATIONS.allows(user.pk)):
        return
    game_id = sent.chat if sent else ""
    context = {
        "says": says,
        "quoted": quoted,
        "button": t("Open the chat") if game_id else t("Open your games"),
        "link": f"{site_link('game', game_id)}?mine#chat" if game_id else site_link("my_games"),
        "footnote": t("You can write in the chat there. A reply to this email isn't posted."),
    }
    queue_composed(compose(user.email, subject, "account", context))

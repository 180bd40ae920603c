"""Builds a notice's mail, with the headers that thread it and let it be turned off."""

import logging
from dataclasses import replace

from django.conf import settings
from django.urls import reverse

from accounts.links import site_link, through_sign_in
from accounts.mail.compose import Mail, compose, message_id
from accounts.mail.inbox.sent import takes_replies
from accounts.mail.unsubscribe import DIGEST, Subscription
from accounts.models import MailTopic
from accounts.rate_limits import hashed
from games.drawing.mail_picture import MailPicture, draw_for_mail
from games.engine.cards import by_resource, describe
from games.engine.terms import term
from games.lobby.lists import has_never_played
from games.models import Digest, Notice, Player
from games.notices.text import NoticeText
from languages.messages import t

_logger = logging.getLogger(__name__)

_CARD_COLOURS = {
    "wood": "#8db87b",
    "brick": "#dba283",
    "wheat": "#e6c964",
    "wool": "#c5dda0",
    "ore": "#b9bcc4",
}


def notice_mail(notice: Notice, notice_text: NoticeText) -> Mail:
    subscription = Subscription(notice.user, notice.topic)
    # Every mail of a game answers one that was never sent, so none depends on another arriving.
    thread = message_id(f"game.{notice.game_id}")
    mark = hashed(notice.pk)[:16]  # A gap between two ids could tell of a private message.
    headers = {
        "Message-ID": message_id(f"game.{notice.game_id}.{mark}"),
        "In-Reply-To": thread,
        "References": thread,
        **subscription.headers,
    }
    context = {"notice_text": notice_text, **footer(subscription)}
    if notice.topic != MailTopic.INVITATION and notice_text.can_be_muted:
        context["mute_link"] = through_sign_in(reverse("mute_game", args=[notice.game_id]))
    if notice.topic == MailTopic.INVITATION and has_never_played(notice.user_id):
        context["lessons_link"] = lessons_link("game", notice.game_id)
    takes_reply = notice_text.takes_reply and reply_reaches_chat(notice)
    chat = context["chat"] = notice.game_id if takes_reply else ""
    if notice_text.hand is not None:
        context["hand"] = describe(notice_text.hand)
        context["cards"] = [
            (term(resource), count, _CARD_COLOURS[resource])
            for resource, count in by_resource(notice_text.hand).items()
        ]
    # Clients that thread by subject skip a leading [tag] (RFC 5256).
    subject = f"[{notice_text.headline}] {notice_text.game_name}"
    pictures = {}
    if picture := _picture(notice, notice_text):
        name = message_id(f"board.{notice.game_id}.{mark}").strip("<>")
        context |= {"picture": picture, "picture_name": name}
        pictures[name] = picture.png
    mail = compose(notice.user.email, subject, "notice", context, headers)
    return replace(
        mail,
        pictures=pictures,
        chat=chat,
        answers=notice_text.answers if chat else None,
        is_private=notice_text.is_private,
    )


def _picture(notice: Notice, notice_text: NoticeText) -> MailPicture | None:
    try:
        return (
            draw_for_mail(notice_text.view.state, notice_text.view.marks)
            if notice_text.view
            else None
        )
    except Exception:
        # The turn matters more than its picture.
        _logger.exception("game=%s: mailed without its picture", notice.game_id)
        return None


def digest_mail(digest: Digest, notice_texts: list[NoticeText]) -> Mail:
    subscription = Subscription(digest.user, DIGEST)
    name = f"digest.{hashed(digest.pk)[:16]}.{digest.morning:%Y%m%d}"
    headers = {"Message-ID": message_id(name), **subscription.headers}
    waiting = len({notice_text.link for notice_text in notice_texts if notice_text.deadline})
    subject = t("Your daily email from {site}", site=settings.SITE_NAME)
    if waiting:
        subject = t(
            "Your daily email: it is your turn in {count} game",
            "Your daily email: it is your turn in {count} games",
            count=waiting,
        )
    context = {"notice_texts": notice_texts, **footer(subscription)}
    mail = compose(digest.user.email, subject, "digest", context, headers)
    return replace(mail, is_private=all(each.is_private for each in notice_texts))


def footer(subscription: Subscription) -> dict[str, object]:
    return {
        "unsubscribe_link": subscription.link,
        "settings_link": through_sign_in(reverse("account_settings")),
    }


def reply_reaches_chat(notice: Notice) -> bool:
    if not takes_replies():
        return False
    seats = Player.objects.filter(game=notice.game_id, user__isnull=False)
    people = set(seats.values_list("user", flat=True))
    never_started = notice.game.is_over and not notice.game.started_at
    return notice.user_id in people and len(people) > 1 and not never_started


def lessons_link(route: str, *args: str) -> str:
    """Returns a link to the lessons, the last of which leads back to `route`."""
    return f"{site_link('lessons')}?then={reverse(route, args=args)}"

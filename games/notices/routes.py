"""Looks up what was sent by the route that a notice is taking: mail, or one target."""

from django.db.models import Max, Q, QuerySet

from accounts.models import MailChoice, MailTopic, SendStatus
from games.models import Delivery, Notice
from games.play.seat_notice_text import WENT_OUT


def is_wanted(notice: Notice, topic: MailTopic) -> bool:
    if notice.route:
        return notice.user._wants(topic, by=notice.route.column)
    return notice.user.mail_choice(topic) != MailChoice.NEVER


def sent_alike(notice: Notice) -> QuerySet[Notice] | QuerySet[Delivery]:
    """Finds what has gone the same way about the same game and topic."""
    if notice.route:
        sent = Delivery.objects.filter(target=notice.route.target_id, outcome=SendStatus.SENT)
        return sent.filter(notice__in=alike(notice))
    return alike(notice).filter(outcome=SendStatus.SENT)


def was_called_to_turn(notice: Notice) -> bool:
    """Says whether a call or a reminder for its turn has gone the same way."""
    calls = Notice.objects.filter(game=notice.game_id, user=notice.user_id, seq=notice.seq)
    calls = calls.filter(topic__in=(MailTopic.TURN, MailTopic.REMINDER))
    if notice.route:
        way = {
            "deliveries__target": notice.route.target_id,
            "deliveries__outcome": SendStatus.SENT,
        }
        return calls.filter(**way).exists()
    return calls.filter(outcome=SendStatus.SENT).exists()


def last_told(notice: Notice) -> int:
    """Returns the latest occasion that this way has no need to bring again."""
    went = WENT_OUT | Q(outcome=SendStatus.ELSEWHERE)
    if notice.route:
        went = Q(deliveries__target=notice.route.target_id, deliveries__outcome=SendStatus.SENT)
    return int(alike(notice).filter(went).aggregate(last=Max("occasion", default=0))["last"])


def alike(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(game=notice.game_id, user=notice.user_id, topic=notice.topic)

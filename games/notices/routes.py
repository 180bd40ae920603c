"""What a recheck must ask of the way by which a notice is going: mail, or one target."""

from django.db.models import Max, Q, QuerySet

from accounts.models import MailChoice, MailTopic, SendStatus
from games.models import Delivery, Notice
from games.play.seat_notice_text import WENT_OUT


def is_wanted(notice: Notice, topic: MailTopic) -> bool:
    if notice._route:
        return notice.user._wants(topic, by=notice._route.column)
    return notice.user.mail_choice(topic) != MailChoice.NEVER


def sent_alike(notice: Notice) -> QuerySet[Notice] | QuerySet[Delivery]:
    """What has gone the same way about the same game and topic."""
    if notice._route:
        sent = Delivery.objects.filter(target=notice._route.target_id, outcome=SendStatus.SENT)
        return sent.filter(notice__in=alike(notice))
    return alike(notice).filter(outcome=SendStatus.SENT)


def was_called_to_turn(notice: Notice) -> bool:
    """Whether a call or a reminder for its turn has gone the same way."""
    calls = Notice.objects.filter(game=notice.game_id, user=notice.user_id, seq=notice.seq)
    calls = calls.filter(topic__in=(MailTopic.TURN, MailTopic.REMINDER))
    if notice._route:
        way = {
            "deliveries__target": notice._route.target_id,
            "deliveries__outcome": SendStatus.SENT,
        }
        return calls.filter(**way).exists()
    return calls.filter(outcome=SendStatus.SENT).exists()


def last_told(notice: Notice) -> int:
    """The latest occasion that this way has no need to bring again."""
    went = WENT_OUT | Q(outcome=SendStatus.ELSEWHERE)
    if notice._route:
        went = Q(deliveries__target=notice._route.target_id, deliveries__outcome=SendStatus.SENT)
    return int(alike(notice).filter(went).aggregate(last=Max("occasion", default=0))["last"])


def alike(notice: Notice) -> QuerySet[Notice]:
    return Notice.objects.filter(game=notice.game_id, user=notice.user_id, topic=notice.topic)

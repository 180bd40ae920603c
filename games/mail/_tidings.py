"""Which of a player's tidings a mail brings. One mail brings all that have gathered."""

from django.db.models import Max

from accounts.models import MailChoice, MailTopic
from games.models import Notice, Player
from games.selectors._blocks import blocked_ids
from games.selectors._tidings import WENT_OUT, still_true
from games.store._tidings import Kind, Tiding
from games.store.table import Table

_ABOUT_OFFERS = (Kind.OFFER_ACCEPTED, Kind.OFFER_DECLINED, Kind.OFFER_WITHDRAWN)
# Told even of a blocked player: nobody can bring them about at will, or a seat is at stake.
_PAST_A_BLOCK = (Kind.PAUSED, Kind.RESUMED, Kind.STOOD_IN, Kind.YOUR_SEAT_ON_OFFER)


def to_mail(notice: Notice, table: Table, player: Player) -> list[Tiding]:
    alike = Notice.objects.filter(game=notice.game_id, user=notice.user_id, topic=notice.topic)
    told = alike.filter(WENT_OUT).aggregate(last=Max("occasion", default=0))["last"]
    blocked = blocked_ids(notice.user)
    wants_offers = notice.user.mail_choice(MailTopic.OFFER) != MailChoice.NEVER
    return [
        each
        for each in still_true(table.game, table.players, player)
        if each.is_mailed
        and told < each.number <= notice.occasion
        and each.seq >= player.last_move_seq
        and (each.by not in blocked or each.kind in _PAST_A_BLOCK)
        and (wants_offers or each.kind not in _ABOUT_OFFERS)
    ]

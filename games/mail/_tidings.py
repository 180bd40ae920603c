"""Which of a player's tidings a mail brings. One mail brings all that have gathered."""

from accounts.models import MailTopic
from games.mail._route import is_wanted, last_told
from games.models import Notice, Player
from games.selectors._blocks import blocked_ids
from games.selectors._tidings import still_true
from games.store._tidings import Kind, Tiding
from games.store.table import Table

_ABOUT_OFFERS = (Kind.OFFER_ACCEPTED, Kind.OFFER_DECLINED, Kind.OFFER_WITHDRAWN)
# Told even of a blocked player: nobody can bring them about at will, or a seat is at stake.
_PAST_A_BLOCK = (Kind.PAUSED, Kind.RESUMED, Kind.STOOD_IN, Kind.YOUR_SEAT_ON_OFFER)


def to_mail(notice: Notice, table: Table, player: Player) -> list[Tiding]:
    told = last_told(notice)
    blocked = blocked_ids(notice.user)
    wants_offers = is_wanted(notice, MailTopic.OFFER)
    return [
        each
        for each in still_true(table.game, table.players, player)
        if each.is_mailed
        and told < each.number <= notice.occasion
        and each.seq >= player.last_move_seq
        and (each.by not in blocked or each.kind in _PAST_A_BLOCK)
        and (wants_offers or each.kind not in _ABOUT_OFFERS)
    ]

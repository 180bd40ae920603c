"""Parting a person from their seat: their chat stays theirs, and they are told."""

from django.utils import timezone

from accounts.models import MailTopic, User
from games.models import LostSeat, Player
from games.services.notices import notify
from games.store.table import Table


def leave_chat_behind(player: Player) -> None:
    player.messages.update(author=None, former_author=player.user_id)


def record(table: Table, user: User, why: LostSeat.Why, is_mailed: bool = True) -> None:
    game = table.game
    LostSeat.objects.update_or_create(
        game=game, user=user, defaults={"why": why, "at": timezone.now()}
    )
    table.touch()
    if not is_mailed:
        return
    last = game.notices.filter(user=user, topic=MailTopic.NEWS).order_by("occasion").last()
    occasion = max(game.revision, last.occasion + 1 if last else 0)
    notify(game, [user], MailTopic.NEWS, occasion=occasion)

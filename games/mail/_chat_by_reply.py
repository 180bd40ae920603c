"""Whether a reply to a notice's mail would reach someone in the game's chat."""

from accounts.mail._inbox.sent import takes_replies
from games.models import Notice, Player


def reply_reaches_chat(notice: Notice) -> bool:
    if not takes_replies():
        return False
    seats = Player.objects.filter(game=notice.game_id, user__isnull=False)
    people = set(seats.values_list("user", flat=True))
    never_started = notice.game.is_over and not notice.game.started_at
    return notice.user_id in people and len(people) > 1 and not never_started

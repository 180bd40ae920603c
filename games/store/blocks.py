"""Who is kept apart from whom."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Block, LostSeat, Offer, Player
from games.store.table import Table


def blocked_between(one: User, other: User) -> bool:
    either_way = Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one)
    return Block.objects.filter(either_way).exists()


def blocked_ids(user: User) -> set[int]:
    return set(user.blocks.values_list("blocked", flat=True))


def shunned_ids(user_id: int | None) -> set[int]:
    """Those whom the user has blocked, and those who have blocked the user."""
    if user_id is None:
        return set()
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {each for pair in blocks.values_list("blocker", "blocked") for each in pair} - {user_id}


def is_kept_out(table: Table, user_id: int | None) -> bool:
    """Whether the host unseated the user, or a block stands between them and anyone seated."""
    if user_id and table.game.lost_seats.filter(user=user_id, why=LostSeat.Why.UNSEATED).exists():
        return True
    return not shunned_ids(user_id).isdisjoint(player.user_id for player in table.players)


def bars_rematch(players: Iterable[Player], user_id: int | None, shunned: set[int]) -> bool:
    """Whether blocks leave nobody to invite."""
    others = {player.user_id for player in players} - {user_id, None}
    return bool(others) and others <= shunned


def without_blocked(offers: QuerySet[Offer], user_id: int | None) -> QuerySet[Offer]:
    """The offers, except those made by someone whom the user has blocked."""
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    makers = Player.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"), user__in=blocked)
    return offers.filter(~Exists(makers))

"""Who may see or join a game: its audience, its host and its links, and blocks between users."""

from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404
from django.utils.crypto import constant_time_compare

from accounts.models import User
from games.models import Block, Game, LostSeat, Offer, Player, Status, extensions
from games.store.held_seats import is_link, meant_for
from games.store.seats import keepers
from games.store.table import Table, load_table

NOBODY = "nobody"  # an audience that keeps a game to its players, with no link for others


def is_in_audience(user_id: int | None, audience: str) -> bool:
    return user_id is not None and audience in audiences_of(user_id)


def audiences_of(user_id: int) -> set[str]:
    return {key for keys_of in extensions.audiences for key in keys_of(user_id)}


def may_see(table: Table, user_id: int | None, key: str = "") -> bool:
    """Whether the user may see the game.

    `key` is that of a shared link, or while the game is open that of an invitation link.
    """
    game = table.game
    is_seated = table.player_of(user_id) or table.kept_by(user_id)
    if game.is_public or is_seated or key_matches(key, game.share_key):
        return True
    if game.audience:
        return is_in_audience(user_id, game.audience)
    if game.group and game.creator_id == user_id:  # who may have no seat
        return True
    if game.started_at:
        return False
    if game.status == Status.OPEN and is_link(game, key):
        return True
    return user_id is not None and meant_for(game, user_id).exists()


def hosts_without_seat(table: Table, user_id: int | None) -> bool:
    """Whether they set the table up for others, and are still in its audience."""
    game = table.game
    is_host = bool(game.group) and game.creator_id == user_id
    return is_host and not table.player_of(user_id) and may_see(table, user_id)


def seatless_host(table: Table) -> User | None:
    """The user who opened this table for others and has no seat. Tournament games have none."""
    game = table.game
    if not game.audience or game.group != game.audience or table.player_of(game.creator_id):
        return None
    return game.creator if is_in_audience(game.creator_id, game.audience) else None


def hosted_by(user_id: int) -> QuerySet[Game]:
    """The games of which `seatless_host` gives this user."""
    tables = Game.objects.filter(creator=user_id, group=F("audience")).exclude(audience="")
    return tables.filter(audience__in=audiences_of(user_id)).exclude(players__user=user_id)


def visible_table(game_id: str, user_id: int | None, key: str = "") -> Table:
    """Loads a game that the user may see. A hidden game and a missing one give the same 404."""
    try:
        table = load_table(game_id)
    except Game.DoesNotExist:
        table = None
    if table is None or not may_see(table, user_id, key):
        raise Http404("There is no such game.")
    return table


def key_matches(key: str, expected: str) -> bool:
    return bool(expected) and key.isascii() and constant_time_compare(key, expected)


def blocked_between(one: User, other: User) -> bool:
    a, b = one.keeper_id, other.keeper_id
    either_way = Q(blocker=a, blocked=b) | Q(blocker=b, blocked=a)
    return Block.objects.filter(either_way).exists()


def blocked_ids(user: User) -> set[int]:
    """Those whom the user has blocked. A block covers everyone on both users' devices."""
    blocks = Block.objects.filter(blocker=user.keeper_id)
    return {pk for row in blocks.values_list("blocked", "blocked__companions") for pk in row if pk}


def blocked_either_way_ids(user_id: int | None) -> set[int]:
    """Those whom the user has blocked, and those who have blocked the user."""
    if user_id is None:
        return set()
    blocks = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {each for pair in blocks.values_list("blocker", "blocked") for each in pair} - {user_id}


def is_kept_out(table: Table, user_id: int | None) -> bool:
    """Whether the host unseated the user, or a block stands between them and anyone seated."""
    if user_id and table.game.lost_seats.filter(user=user_id, why=LostSeat.Why.UNSEATED).exists():
        return True
    return not blocked_either_way_ids(user_id).isdisjoint(keepers(table.players))


def bars_rematch(players: Iterable[Player], user_id: int | None, shunned: set[int]) -> bool:
    """Whether blocks leave nobody to invite."""
    others = keepers(players) - {user_id}
    return bool(others) and others <= shunned


def without_blocked(offers: QuerySet[Offer], user_id: int | None) -> QuerySet[Offer]:
    """The offers, except those made by someone whom the user has blocked."""
    keeper = User.objects.filter(pk=user_id or 0).values_list(Coalesce("owner", "pk"))
    blocked = Block.objects.filter(blocker__in=keeper).values("blocked")
    makers = Player.objects.filter(game=OuterRef("game"), seat=OuterRef("seat"))
    makers = makers.filter(Q(user__in=blocked) | Q(user__owner__in=blocked))
    return offers.filter(~Exists(makers))

"""Saves and removes hooks to chat apps. Each has passed its test before it comes here."""

from django.db import transaction
from django.urls import reverse

from accounts.models import User
from games.engine.errors import Refusal
from games.models import Game, Target
from games.notices.chat import NAME, hooks, table_posts
from games.notices.chat.queries import hook_of, why_not_change
from games.play.seat_notices import tell
from games.store.locking import locked, seated
from games.store.seat_notices import Kind, SeatNotice, keep, seat_notices_of
from games.store.table import Table


@transaction.atomic
def set_own(user: User, hook: Target) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two tabs take turns.
    remove_own(user)
    hook.user = user
    hook.save()


def remove_own(user: User) -> None:
    user.targets.filter(channel=NAME).delete()


def check_may_change(table: Table, user: User) -> Target | None:
    seated(table, user)
    hook = hook_of(table)
    if why := why_not_change(table, user, hook):
        raise Refusal("not_your_hook", why)
    return hook


def connect(game_id: str, user: User, hook: Target) -> None:
    with locked(game_id) as table:
        check_may_change(table, user)
        table.game.targets.all().delete()
        hook.added_by = user
        _attach(table.game, hook)
        _tell_players(table, Kind.CHANNEL_CONNECTED, user)


def disconnect(game_id: str, user: User, hook_id: str) -> None:
    """Removes the table's hook, if it is still the one that the user saw (`hook_id`)."""
    with locked(game_id) as table:
        if (hook := check_may_change(table, user)) is None:
            return
        if str(hook.pk) != hook_id:
            raise Refusal("stale", "Another channel was connected meanwhile, and is kept.")
        hook.delete()
        _tell_players(table, Kind.CHANNEL_DISCONNECTED, user)


def copy_to_rematch(old: Table, rematch: Game, **_: object) -> None:
    """Copies the table's hook to its rematch, where it works once its owner has sat down."""
    if (hook := hook_of(old)) and not hook.switched_off_at:
        same = ("channel", "address", "label", "details", "added_by", "last_sent_at")
        _attach(rematch, Target(**{name: getattr(hook, name) for name in same}))
        message = table_posts.about(old.game, "A rematch is waiting for its players.")
        hooks.post(hook, f"rematch-{rematch.pk}", message)


def _attach(game: Game, hook: Target) -> None:
    page = reverse("table_hook", args=[game.pk])
    hook.game, hook.told_revision = game, None if game.is_over else 0
    hook.details = hook.details | {"page": page, "told_seq": game.seq, "told_turn": None}
    hook.save()


def _tell_players(table: Table, kind: Kind, by: User) -> None:
    """Tells the players that the hook changed, in place of any earlier such notice."""
    outdated = (Kind.CHANNEL_CONNECTED, Kind.CHANNEL_DISCONNECTED)
    for player in table.players:
        keep(player, [each for each in seat_notices_of(player) if each.kind not in outdated])
    tell(table, table.players, SeatNotice(kind, by.pk, is_mailed=False))

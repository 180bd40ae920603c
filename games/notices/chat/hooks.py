"""Tests, saves and removes hooks to chat apps, and queues posts to them."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.errors import Refusal
from games.models import Delivery, Game, Target
from games.notices import target_health
from games.notices.channel import Gone, Post
from games.notices.chat import NAME, table_posts
from games.notices.chat.addresses import APPS, Unusable, recognise
from games.notices.chat.channel import Chat
from games.notices.chat.queries import hook_of, why_not_change
from games.notices.fan_out import lock_targets
from games.notices.target_health import send_test
from games.play.seat_notices import tell
from games.store.locking import locked, seated
from games.store.seat_notices import SeatNotice, SeatNoticeKind, keep, seat_notices_of
from games.store.table import Table
from languages.messages import Message

TESTS = Limit(
    "hook-tests", 20, timedelta(hours=1), Message("You have sent too many test messages.")
)
_ACCOUNT_CHANGED = Message("Your sign-in details changed, so check that this address is yours.")


def make_hook(user: User, pasted: str, kind: str = "", greeting: Post | None = None) -> Target:
    """Returns an unsaved hook whose app has taken a test message. Raises Unusable or RateLimited.

    It uses the network, so it is for a view, outside any transaction. To keep it, set its `user`;
    or for a group's, its `added_by` and `details["page"]`, the path at which it is managed.
    """
    address = recognise(pasted, kind)
    hook = Target(
        channel=NAME,
        address=address.url,
        label=APPS[address.kind],
        details={"kind": address.kind, "host": address.host},
    )
    try_out(user, hook, greeting)
    hook.last_sent_at = timezone.now()
    return hook


def try_out(user: User, hook: Target, greeting: Post | None = None) -> None:
    TESTS.spend(user)
    if problem := send_test(hook, user, greeting):
        raise Unusable(problem)


def on_credentials_ended(user: User, **_: object) -> None:
    """Switches off the user's hook, since an intruder may have set it to hold mail back."""
    for hook in user.targets.filter(channel=NAME, switched_off_at=None):
        target_health.note_failure(Chat(), hook, Gone(_ACCOUNT_CHANGED))


@transaction.atomic
def post(hook: Target, occasion: str, message: Post) -> None:
    """Queues a message to the hook in the caller's transaction, once for each `occasion`."""
    if not lock_targets(Target.objects.filter(pk=hook.pk)):
        return
    data = {"message": message.as_stored()}
    delivery = Delivery(target=hook, channel=NAME, occasion=occasion, data=data)
    Delivery.objects.bulk_create([delivery], ignore_conflicts=True)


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
        _tell_players(table, SeatNoticeKind.CHANNEL_CONNECTED, user)


def disconnect(game_id: str, user: User, hook_id: str) -> None:
    """Removes the table's hook, if it is still the one that the user saw (`hook_id`)."""
    with locked(game_id) as table:
        if (hook := check_may_change(table, user)) is None:
            return
        if str(hook.pk) != hook_id:
            raise Refusal("stale", "Another channel has just been connected, so we kept that one.")
        hook.delete()
        _tell_players(table, SeatNoticeKind.CHANNEL_DISCONNECTED, user)


def copy_to_rematch(old: Table, rematch: Game, **_: object) -> None:
    """Copies the table's hook to its rematch, where it works once its owner has sat down."""
    if (hook := hook_of(old)) and not hook.switched_off_at:
        same = ("channel", "address", "label", "details", "added_by", "last_sent_at")
        _attach(rematch, Target(**{name: getattr(hook, name) for name in same}))
        message = table_posts.about(old.game, Message("A rematch is waiting for its players."))
        post(hook, f"rematch-{rematch.pk}", message)


def _attach(game: Game, hook: Target) -> None:
    page = reverse("table_hook", args=[game.pk])
    hook.game, hook.told_revision = game, None if game.is_over else 0
    hook.details = hook.details | {"page": page, "told_seq": game.seq, "told_turn": None}
    hook.save()


def _tell_players(table: Table, kind: SeatNoticeKind, by: User) -> None:
    """Tells the players that the hook changed, in place of any earlier such notice."""
    outdated = (SeatNoticeKind.CHANNEL_CONNECTED, SeatNoticeKind.CHANNEL_DISCONNECTED)
    for player in table.players:
        keep(player, [each for each in seat_notices_of(player) if each.kind not in outdated])
    tell(table, table.players, SeatNotice(kind, by.pk, is_mailed=False))

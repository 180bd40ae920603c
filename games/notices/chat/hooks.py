"""Tests, saves and removes hooks to chat apps, and queues posts to them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import Limit
from games.models import Delivery, Target
from games.notices import target_health
from games.notices.channel import Gone, ShortText
from games.notices.chat import NAME
from games.notices.chat.addresses import APPS, Unusable, recognise
from games.notices.chat.channel import Chat
from games.notices.fan_out import lock_targets
from games.notices.target_health import send_test

TESTS = Limit("hook-tests", 20, timedelta(hours=1), "You have sent many test messages.")
_ACCOUNT_CHANGED = "Your sign-in details changed, so check that this address is yours."


def make_hook(user: User, pasted: str, kind: str = "", greeting: ShortText | None = None) -> Target:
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


def try_out(user: User, hook: Target, greeting: ShortText | None = None) -> None:
    TESTS.spend(user)
    if problem := send_test(hook, greeting):
        raise Unusable(problem)


def on_credentials_ended(user: User, **_: object) -> None:
    """Switches off the user's hook, since an intruder may have set it to hold mail back."""
    for hook in user.targets.filter(channel=NAME, switched_off_at=None):
        target_health.note_failure(Chat(), hook, Gone(_ACCOUNT_CHANGED))


@transaction.atomic
def post(hook: Target, occasion: str, message: ShortText) -> None:
    """Queues a message to the hook in the caller's transaction, once for each `occasion`."""
    if not lock_targets(Target.objects.filter(pk=hook.pk)):
        return
    words = {name: getattr(message, name) for name in ("headline", "text", "link")}
    delivery = Delivery(target=hook, channel=NAME, occasion=occasion, data={"message": words})
    Delivery.objects.bulk_create([delivery], ignore_conflicts=True)

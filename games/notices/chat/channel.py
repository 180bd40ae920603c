"""Posts to a hook, and switches off one that keeps failing."""

import ssl
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import outbound
from accounts.links import through_sign_in
from accounts.mail.account_mail import queue_account_mail
from accounts.models import SendStatus
from games.models import Delivery, Target
from games.notices.channel import Channel, Failure, Gone, Refused, Retry, ShortText
from games.notices.chat import NAME, table_posts
from games.notices.chat.formats import request_for

_REFUSALS_IN_A_ROW = 3
_FORUM_NEEDS_A_THREAD = (
    "A forum channel needs a thread. Copy the link of a post there. "
    "Then add “?thread_id=” and the link’s last number to this address."
)


class Chat(Channel):
    name = column = NAME
    label = "Chat app"

    def send(self, target: Target, message: ShortText) -> None:
        try:
            reply = outbound.post(*request_for(target.details["kind"], target.address, message))
        except outbound.Forbidden as error:
            raise _refusal(target, str(error)) from None
        except outbound.Unreachable as error:
            raise Retry(str(error)) from None
        if not reply.ok:
            raise _failure(target, reply)

    @transaction.atomic
    def give_up(self, target: Target, reason: str) -> None:
        still_on = Target.objects.filter(pk=target.pk, switched_off_at=None)
        if not still_on.update(switched_off_at=timezone.now()):
            return
        owner = target.user or target.added_by
        if owner and owner.is_active and owner.email:
            page = reverse("own_hook") if target.user else target.details["page"]
            context = {"app": target.label, "why": reason, "link": through_sign_in(page)}
            kind = "own_hook_off" if target.user else "group_hook_off"
            queue_account_mail(kind, owner.email, context)

    def check(self) -> str:
        store = ssl.get_default_verify_paths()
        if not (store.cafile or (store.capath and any(Path(store.capath).iterdir()))):
            raise Failure("No certificate can be checked. Install ca-certificates.")
        hosts = [f"{host}:{port}" if port else host for host, port in settings.WEBHOOK_ALLOW]
        also = f", and by WEBHOOK_ALLOW {', '.join(hosts)}" if hosts else ""
        return f"It calls public HTTPS addresses{also}."

    def queue_posts(self) -> None:
        table_posts.queue_posts()

    def text_of(self, delivery: Delivery) -> ShortText | SendStatus:
        if (owner := delivery.target.added_by) and not owner.is_active:
            return SendStatus.UNWANTED
        if posted := delivery.data.get("message"):
            return ShortText(**posted)
        return table_posts.text_of(delivery)


def _failure(target: Target, reply: outbound.Reply) -> Failure:
    def says(what: str) -> str:
        return f"{target.label} {what} (status {reply.status})."

    match reply.status:
        case 404 | 410:  # Discord bans a site that keeps calling a deleted hook.
            return Gone(says("doesn’t know this address: it is mistyped, or was deleted"))
        case 401 | 403:
            return _refusal(target, says("doesn’t let the site post there"))
        case 400 if target.details["kind"] == "discord" and "thread_id=" not in target.address:
            return _refusal(target, f"{says('refused the message')} {_FORUM_NEEDS_A_THREAD}")
        case 429:
            return Retry(says("is getting too many messages from this site"), reply.retry_after)
        case status if 300 <= status < 400:
            return _refusal(target, says("sent us to another address, which we don’t use"))
        case status if 400 <= status < 500 and status != 408:
            return _refusal(target, says("refused the message"))
    return Retry(says("isn’t working just now"), reply.retry_after)


def _refusal(target: Target, words: str) -> Failure:
    is_repeated = target.failures + 1 >= _REFUSALS_IN_A_ROW and target.last_error == words
    return Gone(words) if is_repeated else Refused(words)

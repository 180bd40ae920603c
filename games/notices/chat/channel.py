"""Posts to a hook, and switches off one that keeps failing."""

import ssl
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import outbound
from accounts.links import through_sign_in
from accounts.mail.account_mail import queue_account_mail
from accounts.models import SendStatus
from games.models import Delivery, Target
from games.notices.channel import Channel, Failure, Gone, Refused, Retry, ShortText, worded_post
from games.notices.chat import NAME, table_posts
from games.notices.chat.formats import request_for
from languages.messages import Message

_REFUSALS_IN_A_ROW = 3


class Chat(Channel):
    name = column = NAME
    label = "Chat app"

    def send(self, target: Target, message: ShortText) -> None:
        try:
            reply = outbound.post(*request_for(target.details["kind"], target.address, message))
        except outbound.Forbidden as error:
            raise _refusal(target, error.reason) from None
        except outbound.Unreachable as error:
            raise Retry(error.reason) from None
        if not reply.ok:
            raise _failure(target, reply)

    @transaction.atomic
    def give_up(self, target: Target, reason: str | Message) -> None:
        still_on = Target.objects.filter(pk=target.pk, switched_off_at=None)
        if not still_on.update(switched_off_at=timezone.now()):
            return
        owner = target.owner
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
            return worded_post(posted)
        return table_posts.text_of(delivery)


def _failure(target: Target, reply: outbound.Reply) -> Failure:
    said: dict[str, Any] = {"app": target.label, "status": reply.status}
    match reply.status:
        case 404 | 410:  # Discord bans a site that keeps calling a deleted hook.
            return Gone(
                Message(
                    "{app} doesn’t know this address: it is mistyped, or was deleted "
                    "(status {status}).",
                    **said,
                )
            )
        case 401 | 403:
            return _refusal(
                target, Message("{app} doesn’t let the site post there (status {status}).", **said)
            )
        case 400 if target.details["kind"] == "discord" and "thread_id=" not in target.address:
            needs_a_thread = Message(
                "{app} refused the message (status {status}). A forum channel needs a thread. "
                "Copy the link of a post there. "
                "Then add “?thread_id=” and the link’s last number to this address.",
                **said,
            )
            return _refusal(target, needs_a_thread)
        case 429:
            too_many = Message(
                "{app} is getting too many messages from this site (status {status}).", **said
            )
            return Retry(too_many, reply.retry_after)
        case status if 300 <= status < 400:
            moved = Message(
                "{app} sent us to another address, which we don’t use (status {status}).", **said
            )
            return _refusal(target, moved)
        case status if 400 <= status < 500 and status != 408:
            return _refusal(target, Message("{app} refused the message (status {status}).", **said))
    return Retry(
        Message("{app} isn’t working just now (status {status}).", **said), reply.retry_after
    )


def _refusal(target: Target, reason: Message) -> Failure:
    refusal = Refused(reason)
    is_repeated = target.failures + 1 >= _REFUSALS_IN_A_ROW and target.last_error == str(refusal)
    return Gone(reason) if is_repeated else refusal

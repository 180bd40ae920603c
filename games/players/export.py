"""Exports all that the site keeps about one user."""

import json
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.forms.models import model_to_dict

from accounts.models import MailTopic, User
from accounts.rate_limits import Limit
from games.history.records import record_of
from games.models import Invitation, Player, Report, extensions
from games.store.held_seats import addressed_to
from games.store.table import load_table
from games.store.unreadable import unless_damaged

# No addresses or keys: whoever found the file could post there.
_TARGET_FIELDS = ["channel", "label", "game", "created_at", "last_sent_at", "switched_off_at"]
_ACCOUNT_FIELDS = [
    *("quiet_topics", "mail_waits"),
    *("username", "email", "date_joined", "last_login", "time_zone", "sleep_from", "sleep_hours"),
    *("mail_delay_minutes", "refused_email", "mail_failing_since", "mail_failure"),
    *("confirm_end_turn", "show_hints"),
    *("shows_presence", "hints_seen"),
]
_SEAT_FIELDS = [
    *("seat", "place", "outcome", "out_because", "turns_played", "missed_turns", "muted", "notes"),
    *("order_roll", "order_wild", "order_end", "order_goal", "plan", "plan_uses_bank"),
    *("plan_stop", "concession_answers", "nudged_in"),
]
_GAME_FIELDS = [
    *("title", "status", "ending", "cause", "created_at", "started_at", "ended_at"),
    "group_label",
]

EXPORTS = Limit("exports", 5, timedelta(hours=1), "You have just exported your data.")


def export_as_json(user: User) -> Iterator[str]:
    """Yields the export a game at a time, so that memory holds only one game."""
    yield f'{{"account": {_dump(_account(user))},\n"games": ['
    seats = user.seats.select_related("game").order_by("game__created_at")
    for number, player in enumerate(seats.iterator(chunk_size=100)):
        yield f"{',' if number else ''}\n{_dump(_game(player))}"
    yield "\n]}\n"


def _account(user: User) -> dict[str, Any]:
    return {
        **model_to_dict(user, _ACCOUNT_FIELDS),
        "mail_choices": {topic.value: user.mail_choice(topic) for topic in MailTopic},
        "devices_and_hooks": list(
            (user.targets.all() | user.table_targets.all()).order_by("pk").values(*_TARGET_FIELDS)
        ),
        "former_names": list(user.former_names.values("name", "held_until")),
        "mail_sent": list(user.sent_mail.values("address", "chat", "first_tried_at", "bounced_at")),
        "held_words": list(user.held_words.exclude(text="").values("at", "chat", "text")),
        "vacations": list(user.vacations.values("starts", "ends")),
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "reports": list(user.reports.values("created_at", "reason", "game")),
        "invitations": list(
            Invitation.objects.filter(addressed_to(user.pk)).values(
                "created_at", "game", "declined"
            )
        ),
        "invited_addresses": list(
            Invitation.objects.filter(inviter=user)
            .exclude(address="")
            .values("created_at", "game", "address")
        ),
        "lost_seats": list(user.lost_seats.values("at", "game", "why")),
        "messages_in_games_left": list(user.messages_left_behind.values("at", "game", "text")),
        "deleted_messages_kept_for_staff": list(
            Report.objects.filter(reported=user)
            .exclude(deleted_text="")
            .values(at=F("message__at"), chat=F("message__game"), text=F("deleted_text"))
            .distinct()
        ),
        "maps": list(user.maps.values_list("copy__data", flat=True)),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "last_used_at")),
        "uploaded_records": list(user.records.values("id", "uploaded_at", "players")),
        "reviews_asked_for": list(user.reviews.values("asked_at", "game", "record", "stage")),
        "results": list(user.results.order_by("ended_at").values("game", "outcome", "rating")),
        "bulletins": list(
            user.general_notices.order_by("pk").values("created_at", "subject", "text")
        ),
        **{name: part for export in extensions.exports for name, part in export(user).items()},
    }


def _game(player: Player) -> dict[str, Any]:
    game = player.game
    return {
        "id": game.pk,
        **model_to_dict(game, _GAME_FIELDS),
        **model_to_dict(player, _SEAT_FIELDS),
        "my_messages": list(player.messages.order_by("pk").values("at", "text")),
        **(_record(game.pk) if game.started_at else {"record": None}),
    }


def _record(game_id: str) -> dict[str, Any]:
    record = unless_damaged(game_id, lambda pk: record_of(load_table(pk)))
    return {"record": record} if record else {"record": None, "unreadable": True}


def _dump(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)

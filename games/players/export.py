"""Exports all that the site keeps about one user."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts.models import MailTopic, User
from accounts.passkeys import stored
from accounts.rate_limits import Limit
from accounts.text_direction import plain
from games.bots.plans.following import Stop
from games.history.records import record_of
from games.models import Invitation, Player, PrivateMessage, Report, extensions
from games.models import Message as ChatMessage
from games.store.held_seats import addressed_to
from games.store.log import requests_not_undone
from games.store.seats import kept_seats
from games.store.table import load_tables
from games.store.unreadable import unless_damaged
from languages.messages import Message
from languages.speaking import in_english
from languages.stored import worded

# No addresses or keys: whoever found the file could post there.
_TARGET_FIELDS = ["channel", "label", "game", "created_at", "last_sent_at", "switched_off_at"]
_ACCOUNT_FIELDS = [
    *("quiet_topics", "mail_waits", "language", "language_was_offered"),
    *("username", "email", "date_joined", "last_login", "time_zone", "sleep_from", "sleep_hours"),
    *("mail_delay_minutes", "refused_email", "mail_failing_since", "mail_failure"),
    *("confirm_end_turn", "show_hints"),
    *("shows_presence", "hints_seen"),
]
_SEAT_FIELDS = [
    *("seat", "place", "outcome", "out_because", "turns_played", "missed_turns", "muted", "notes"),
    *("order_roll", "order_wild", "order_end", "order_goal", "plan", "plan_uses_bank"),
    *("concession_answers", "nudged_in"),
]
_GAME_FIELDS = ["title", "status", "ending", "cause", "created_at", "started_at", "ended_at"]
_GAMES_A_BATCH, _ACTIONS_A_BATCH = 100, 10_000

EXPORTS = Limit("exports", 5, timedelta(hours=1), Message("You have just exported your data."))


def export_as_json(user: User) -> Iterator[str]:
    """Yields the export a game at a time, so that memory holds only a few games."""
    yield f'{{"account": {_dump(_account(user))},\n"games": ['
    games = (game for seats in _batches(user) for game in _games(seats))
    for number, game in enumerate(games):
        yield f"{',' if number else ''}\n{_dump(game)}"
    yield "\n]}\n"


def _batches(user: User) -> Iterator[list[Player]]:
    batch: list[Player] = []
    actions = 0
    seats = kept_seats(user.pk).select_related("game", "user").order_by("game__created_at", "pk")
    for player in seats.iterator(chunk_size=_GAMES_A_BATCH):
        batch.append(player)
        actions += player.game.seq
        if len(batch) == _GAMES_A_BATCH or actions >= _ACTIONS_A_BATCH:
            yield batch
            batch, actions = [], 0
    if batch:
        yield batch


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
        "companions": list(user.companions.values_list("companion_name", flat=True)),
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
        "private_messages": [
            {
                "at": each.at,
                "game": each.game_id,
                "to": plain(each.reader.display_name),
                "text": each.text,
            }
            for each in PrivateMessage.objects.filter(Q(writer=user) | Q(writer__owner=user))
            .select_related("reader")
            .order_by("pk")
        ],
        "deleted_messages_kept_for_staff": list(
            Report.objects.filter(reported=user)
            .exclude(deleted_text="")
            .values(
                at=Coalesce("message__at", "private_message__at"),
                chat=Coalesce("message__game", "private_message__game"),
                text=F("deleted_text"),
            )
            .distinct()
        ),
        "maps": [
            {**data, "house_rules": house_rules}
            for data, house_rules in user.editions.values_list("copy__data", "house_rules")
        ],
        "passkeys": stored.exported(user),
        "api_tokens": list(user.api_tokens.values("name", "created_at", "last_used_at")),
        "uploaded_records": list(user.records.values("id", "uploaded_at", "players")),
        "trials": list(
            user.trials.values("asked_at", "edition", "built_in_map", "seats", "stage", "counts")
        ),
        "reviews_asked_for": list(user.reviews.values("asked_at", "game", "record", "stage")),
        "results": list(user.results.order_by("ended_at").values("game", "outcome", "rating")),
        "bulletins": _general_notices(user),
        **{name: part for export in extensions.exports for name, part in export(user).items()},
    }


def _general_notices(user: User) -> list[dict[str, Any]]:
    rows = user.general_notices.order_by("pk").values_list("created_at", "words")
    with in_english(), timezone.override(UTC):
        return [
            {"created_at": at, "subject": worded(words["subject"]), "text": worded(words["text"])}
            for at, words in rows
        ]


def _plan_stop(player: Player) -> dict[str, str]:
    if not player.plan_stop:
        return {}
    stop = Stop.from_json(player.plan_stop)
    return {"reason": stop.reason, "text": stop.text}


def _games(seats: list[Player]) -> Iterator[dict[str, Any]]:
    games = list(dict.fromkeys(player.game for player in seats))
    # In this order, so that loading notices a move that is made while the logs are read.
    logs, load = requests_not_undone(games), load_tables(games)
    messages = defaultdict(list)
    written = ChatMessage.objects.filter(author__in=seats).order_by("pk")
    for author, at, text in written.values_list("author", "at", "text"):
        messages[author].append({"at": at, "text": text})

    def read_record(game_id: str) -> dict[str, Any]:
        table = load(game_id)
        return record_of(table, logs[game_id] if table.game.seq == seqs[game_id] else None)

    seqs = {game.pk: game.seq for game in games}  # a game that has moved since is read anew
    for player in seats:
        game = player.game
        record = unless_damaged(game.pk, read_record) if game.started_at else None
        with in_english():
            group_label, plan_stop = plain(game.display_group), _plan_stop(player)
        yield {
            "id": game.pk,
            **model_to_dict(game, _GAME_FIELDS),
            "group_label": group_label,
            **model_to_dict(player, _SEAT_FIELDS),
            "plan_stop": plan_stop,
            **({"companion": plain(player.name)} if player.is_companion else {}),
            "my_messages": messages[player.pk],
            "record": record,
            **({"unreadable": True} if game.started_at and not record else {}),
        }


def _dump(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder)

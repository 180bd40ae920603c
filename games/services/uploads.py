"""Keeping an uploaded record, so that each of its positions can have a link."""

from datetime import timedelta

from django.db import transaction

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.actions import Attack
from games.engine.board_format import board_to_json
from games.engine.position import changes_between
from games.engine.records import Record, entry_to_json, parse_record, replay
from games.engine.rules import house_rules_to_json
from games.history.logs import Outline
from games.maps import built_in_maps
from games.models import Actor, RecordPart, UploadedRecord
from games.models.uploads import STEPS_A_PART

UPLOADS_KEPT = 20
UPLOADS = Limit("record-uploads", 60, timedelta(hours=1), "You have uploaded many records.")


def keep_record(user: User, raw: bytes) -> UploadedRecord:
    """Plays it through first, and raises BadRecord. The user's oldest makes room for it."""
    UPLOADS.spend(user.pk)
    record = parse_record(raw, built_in_maps())
    outline, parts = _play_through(record)
    with transaction.atomic():
        upload = user.records.create(
            players=record.players,
            map=board_to_json(record.start.board),
            house_rules=house_rules_to_json(record.start.rules),
            rules_version=record.start.rules.version,
            dice_checked=record.dice_seed is not None,
            outline=outline._asdict(),
        )
        for part in parts:
            part.record = upload
        RecordPart.objects.bulk_create(parts, batch_size=100)
        older = user.records.exclude(pk=upload.pk).order_by("-uploaded_at").values("pk")
        user.records.filter(pk__in=older[UPLOADS_KEPT - 1 :]).delete()
    return upload


def remove_record(user: User, record_id: str) -> bool:
    return bool(user.records.filter(pk=record_id).delete()[0])


def _play_through(record: Record) -> tuple[Outline, list[RecordPart]]:
    outline = Outline(len(record.actions), [], [], [])
    parts: list[RecordPart] = []
    before, actors = record.start, Actor.values
    for step, (made, given) in enumerate(zip(replay(record), record.actions, strict=True), start=1):
        if (step - 1) % STEPS_A_PART == 0:
            snapshot = changes_between(record.start, before)
            parts.append(RecordPart(number=len(parts), snapshot=snapshot, actions=[]))
        entry = entry_to_json(made.seat, made.action, made.dice)
        if isinstance(given, dict) and given.get("by") in actors:
            entry["by"] = given["by"]
        parts[-1].actions.append(entry)
        after = made.state
        if (after.seat, after.round) != (before.seat, before.round):
            outline.turns.append(step)
        if after.round != before.round:
            outline.rounds.append(step)
        if isinstance(made.action, Attack):
            outline.battles.append(step)
        before = after
    return outline, parts

"""Keeps uploaded records, so that each of their positions can have a link."""

import json
from datetime import timedelta
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.rate_limits import Limit
from games.engine.actions import Attack
from games.engine.board_format import board_to_json
from games.engine.errors import BadRecord, Refusal
from games.engine.position import changes_between
from games.engine.records import Record, entry_to_json, parse_record, replay
from games.engine.rules import house_rules_to_json
from games.engine.state import State
from games.history.logs import Entry, Outline
from games.history.records import read_ending
from games.history.summaries import Notes
from games.lobby.upload_quota import check_quota, room_left
from games.maps import built_in_maps
from games.maps.drafts import MAX_LANES
from games.models import Actor, LogSummary, RecordPart, UploadedRecord
from games.models.uploads import STEPS_A_PART
from games.store.boards import opening_of
from languages.formats import number
from languages.messages import Message

GUESTS_KEEP_FOR = timedelta(days=7)
UPLOADS = Limit(
    "record-uploads", 60, timedelta(hours=1), Message("You have uploaded many game files.")
)
_PARTS_A_WRITE = 10  # on SQLite every move waits for a write, and a whole record can take seconds

_Stretch = tuple[State, list[dict[str, Any]]]  # the position before some actions, and those


def keep_record(user: User, raw: bytes) -> UploadedRecord:
    """Plays a record through and saves it. Raises BadRecord, or a Refusal if there is no room."""
    UPLOADS.spend(user)
    check_quota(user)
    record = parse_record(raw, built_in_maps())
    if (lanes := len(record.start.board.lanes)) > MAX_LANES:
        raise BadRecord(
            Message(
                "A map can have at most {count} lane; this file's map has {lanes}.",
                "A map can have at most {count} lanes; this file's map has {lanes}.",
                count=MAX_LANES,
                lanes=number(lanes),
            )
        )
    outline, notes, stretches, last = _play_through(record)
    upload = UploadedRecord(
        owner=user,
        lapses_at=timezone.now() + GUESTS_KEEP_FOR if user.is_guest else None,
        players=record.players,
        map=board_to_json(record.start.board),
        house_rules=house_rules_to_json(record.start.rules),
        rules_version=record.start.rules.version,
        opening=opening_of(record.start),
        dice_checked=record.dice_seed is not None,
        outline=outline._asdict(),
        ending=read_ending(record.heading, record.actions, len(record.players), last.winner),
        is_whole=False,
    )
    parts = [
        RecordPart(
            record=upload,
            number=number,
            snapshot=changes_between(record.start, before),
            actions=made,
        )
        for number, (before, made) in enumerate(stretches)
    ]
    stored = [upload.map, upload.outline, *([part.snapshot, part.actions] for part in parts)]
    upload.size = sum(len(json.dumps(each)) for each in stored)
    upload.save(force_insert=True)
    try:
        check_quota(user)  # with its row in place, so that racing uploads count each other
        for first in range(0, len(parts), _PARTS_A_WRITE):
            RecordPart.objects.bulk_create(parts[first : first + _PARTS_A_WRITE])
        with transaction.atomic():
            LogSummary.objects.create(record=upload, story=notes.to_json())
            upload.is_whole = True
            upload.save(update_fields=["is_whole"])
    except (DatabaseError, Refusal):
        discard(user.records.filter(pk=upload.pk))
        raise
    return upload


def adopt(guest: User, user: User) -> None:
    """Gives the account those of the guest's uploads that it has room for. The rest stay put."""
    (bytes_left, records_left), fitting = room_left(user), list[str]()
    for pk, size in guest.records.order_by("uploaded_at").values_list("pk", "size"):
        if size <= bytes_left and len(fitting) < records_left:
            fitting.append(pk)
            bytes_left -= size
    guest.records.filter(pk__in=fitting).update(owner=user, lapses_at=None)


def discard_lapsed() -> None:
    """Deletes guests' lapsed uploads, and half-written ones that would count towards a quota."""
    now = timezone.now()
    left_behind = Q(is_whole=False, uploaded_at__lt=now - timedelta(hours=1))
    discard(UploadedRecord.objects.filter(Q(lapses_at__lte=now) | left_behind))


def remove_record(user: User, record_id: str) -> bool:
    return bool(discard(user.records.filter(pk=record_id)))


def discard(records: QuerySet[UploadedRecord]) -> int:
    """Deletes uploads and says how many. It uses short transactions, if the caller holds none."""
    ids = list(records.values_list("pk", flat=True))
    for record_id in ids:
        UploadedRecord.objects.filter(pk=record_id).update(is_whole=False)
        parts = RecordPart.objects.filter(record=record_id)
        for first in range(0, parts.count(), _PARTS_A_WRITE):
            parts.filter(number__lt=first + _PARTS_A_WRITE).delete()
        UploadedRecord.objects.filter(pk=record_id).only("pk").delete()
    return len(ids)


def _play_through(record: Record) -> tuple[Outline, Notes, list[_Stretch], State]:
    outline, notes = Outline(len(record.actions), [], [], []), Notes.blank(len(record.players))
    stretches: list[_Stretch] = []
    before, actors = record.start, Actor.values
    for step, (made, given) in enumerate(zip(replay(record), record.actions, strict=True), start=1):
        if (step - 1) % STEPS_A_PART == 0:
            stretches.append((before, []))
        entry = entry_to_json(made.seat, made.action, made.dice)
        if isinstance(given, dict) and given.get("by") in actors:
            entry["by"] = given["by"]
        stretches[-1][1].append(entry)
        after = made.state
        notes.add(Entry(step, entry.get("by", Actor.PLAYER), None, made.events, before, after))
        if (after.seat, after.round) != (before.seat, before.round):
            outline.turns.append(step)
        if after.round != before.round:
            outline.rounds.append(step)
        if isinstance(made.action, Attack):
            outline.battles.append(step)
        before = after
    return outline, notes, stretches, before
